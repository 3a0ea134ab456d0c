// Exact numbers, and the ways in which they are read and written.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <string>
#include <string_view>

namespace muster {

using Integer = mpz_class;
using Rational = mpq_class;

// "12", "+1", "−3", "010", "0.1", "2.5e3", "3/2", "1 1/2", "1½" or "20%".
std::optional<Rational> parse_rational(std::string_view text);
Integer floor_of(const Rational& number);
// To about 16 digits. What is too small for a double is 0, and too large the largest double.
double approximate(const Integer& above, const Integer& below);
inline double approximate(const Rational& number) { return approximate(number.get_num(), number.get_den()); }

// Rounded to `places`, halves away from zero: "3.55", "-2.00".
std::string decimal_text(const Rational& number, int places);
// The same without zeros at the end: "3.5", "4", "0.3333".
std::string short_decimal(const Rational& number, int places = 4);
// "78%". Only the impossible is 0% and only the certain 100%; near them it gives "<1%" and ">99%".
std::string percent_text(const Rational& chance, int places = 0);
// For a printed page: "−3", "1½", and other fractions to at most two places.
std::string typeset_number(const Rational& number);

}  // namespace muster

// Values, chances and columns as the commands write them.
#pragma once

#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "lang/value.h"

namespace muster::cli {

// A whole number is a JSON number, a fraction a string, a list an array and a record an object.
std::string json_of(const lang::Value& value);
std::string json_of(const std::vector<lang::Value>& values);
std::string json_of(const std::map<std::string, Rational>& tallies);
// Safe on a terminal, and text without its quotes.
std::string label_of(const lang::Value& value);
// Quoted where need be, and text kept from acting as a formula.
std::string csv_of(const lang::Value& value);
// To about 16 digits. What is too small for a double is 0, and too large the largest double.
double approximate(const Integer& above, const Integer& below);
inline double approximate(const Rational& number) { return approximate(number.get_num(), number.get_den()); }

// Each column is as wide as its widest cell, and set to the right unless `alignment` has an 'l' in its place.
void write_columns(std::ostream& out, const std::vector<std::vector<std::string>>& rows,
                   std::string_view alignment);

}  // namespace muster::cli

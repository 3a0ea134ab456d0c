#include "base/exact.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/strings.h"

namespace muster {
namespace {

struct FractionSign {
  std::string_view sign;
  int numerator;
  int denominator;
};

constexpr auto fraction_signs =
    std::to_array<FractionSign>({{"½", 1, 2}, {"¼", 1, 4}, {"¾", 3, 4}, {"⅓", 1, 3}, {"⅔", 2, 3}});

Integer power_of_ten(size_t exponent) {
  Integer power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, exponent);
  return power;
}

std::optional<Rational> parse_digits(std::string_view text) {
  if (text.empty() || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  return Rational(Integer(std::string(text), 10));
}

// Removes a leading sign, and returns it as 1 or -1.
int take_sign(std::string_view& text) {
  for (const std::string_view sign : {"+", "-", "−", "–"}) {
    if (!text.starts_with(sign)) continue;
    text.remove_prefix(sign.size());
    return sign == "+" ? 1 : -1;
  }
  return 1;
}

std::optional<Rational> parse_decimal(std::string_view text) {
  const size_t point = std::min(text.find('.'), text.size());
  const std::string_view places = text.substr(std::min(point + 1, text.size()));
  if (point < text.size() && places.empty()) return std::nullopt;
  const auto digits = parse_digits(std::string(text.substr(0, point)).append(places));
  if (!digits) return std::nullopt;
  return Rational(*digits / power_of_ten(places.size()));
}

std::optional<Rational> parse_scientific(std::string_view text) {
  constexpr int largest_exponent = 400;
  const size_t mark = text.find_first_of("eE");
  if (mark == std::string_view::npos) return parse_decimal(text);
  std::string_view rest = text.substr(mark + 1);
  const int sign = take_sign(rest);
  const auto mantissa = parse_decimal(text.substr(0, mark));
  const auto exponent = parse_digits(rest);
  if (!mantissa || !exponent || *exponent > largest_exponent) return std::nullopt;
  const Integer scale = power_of_ten(exponent->get_num().get_ui());
  return sign > 0 ? Rational(*mantissa * scale) : Rational(*mantissa / scale);
}

std::optional<Rational> add_whole_part(std::string_view whole, const Rational& fraction) {
  const auto number = whole.empty() ? Rational(0) : parse_digits(trim(whole));
  if (!number) return std::nullopt;
  return Rational(*number + fraction);
}

std::optional<Rational> parse_unsigned(std::string_view text) {
  for (const auto& [sign, numerator, denominator] : fraction_signs) {
    if (!text.ends_with(sign)) continue;
    return add_whole_part(text.substr(0, text.size() - sign.size()), Rational(numerator, denominator));
  }
  const size_t slash = text.find('/');
  if (slash == std::string_view::npos) return parse_scientific(text);
  const std::string_view top = trim(text.substr(0, slash));
  const size_t start = top.rfind(' ') + 1;
  const auto numerator = parse_digits(top.substr(start));
  const auto denominator = parse_digits(trim(text.substr(slash + 1)));
  if (!numerator || !denominator || *denominator == 0) return std::nullopt;
  return add_whole_part(top.substr(0, start), *numerator / *denominator);
}

}  // namespace

std::optional<Rational> parse_rational(std::string_view text) {
  text = trim(text);
  const int sign = take_sign(text);
  const bool percent = text.ends_with('%');
  const auto size = parse_unsigned(percent ? trim(text.substr(0, text.size() - 1)) : text);
  if (!size) return std::nullopt;
  return Rational(*size * sign / (percent ? 100 : 1));
}

Integer floor_of(const Rational& number) {
  Integer whole;
  mpz_fdiv_q(whole.get_mpz_t(), number.get_num_mpz_t(), number.get_den_mpz_t());
  return whole;
}

double approximate(const Integer& above, const Integer& below) {
  long above_exponent = 0;
  long below_exponent = 0;
  const double top = mpz_get_d_2exp(&above_exponent, above.get_mpz_t());
  const double bottom = mpz_get_d_2exp(&below_exponent, below.get_mpz_t());
  constexpr double largest = std::numeric_limits<double>::max();
  return std::clamp(std::scalbln(top / bottom, above_exponent - below_exponent), -largest, largest);
}

std::string decimal_text(const Rational& number, int places) {
  const Integer scaled =
      (2 * abs(number.get_num()) * power_of_ten(places) + number.get_den()) / (2 * number.get_den());
  std::string digits = scaled.get_str();
  const auto width = static_cast<size_t>(places);
  if (digits.size() <= width) digits.insert(0, width + 1 - digits.size(), '0');
  if (places > 0) digits.insert(digits.size() - width, ".");
  return number < 0 && scaled != 0 ? "-" + digits : digits;
}

std::string short_decimal(const Rational& number, int places) {
  std::string text = decimal_text(number, places);
  if (places == 0) return text;
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string percent_text(const Rational& chance, int places) {
  if (chance == 0) return "0%";
  if (chance == 1) return "100%";
  const Rational percent = chance * 100;
  const Rational step(1, power_of_ten(places));
  if (chance > 0 && percent < step) return "<" + decimal_text(step, places) + "%";
  if (chance < 1 && percent > 100 - step) return ">" + decimal_text(100 - step, places) + "%";
  return decimal_text(percent, places) + "%";
}

std::string typeset_number(const Rational& number) {
  if (number < 0) return "−" + typeset_number(-number);
  if (number.get_den() == 1) return number.get_str();
  const Integer whole = number.get_num() / number.get_den();
  for (const auto& [sign, numerator, denominator] : fraction_signs) {
    if (number - whole != Rational(numerator, denominator)) continue;
    return (whole == 0 ? std::string() : whole.get_str()).append(sign);
  }
  std::string text = decimal_text(number, 2);
  if (text == "0.00") return "<0.01";
  if (text.ends_with('0')) text.pop_back();
  return text;
}

}  // namespace muster

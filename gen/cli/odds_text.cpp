#include "cli/odds_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/strings.h"
#include "base/utf8.h"
#include "cli/json_text.h"

namespace muster::cli {

std::string json_of(const lang::Value& value) {
  if (value.is_none()) return "null";
  if (value.is_text()) return json_string(value.as_text());
  if (value.is_numeric())
    return value.is_boolean() || value.is_whole() ? to_text(value) : '"' + to_text(value) + '"';
  std::string json = value.is_list() ? "[" : "{";
  for (size_t i = 0; i < value.items().size(); ++i) {
    if (i > 0) json += ", ";
    if (value.is_record()) json += json_string((*value.field_names())[i]) + ": ";
    json += json_of(value.items()[i]);
  }
  return json + (value.is_list() ? "]" : "}");
}

std::string json_of(const std::vector<lang::Value>& values) { return json_of(lang::Value::list(values)); }

std::string json_of(const std::map<std::string, Rational>& tallies) {
  std::vector<std::string> members;
  for (const auto& [name, amount] : tallies)
    members.push_back(fmt::format(R"({}: "{}")", json_string(name), amount.get_str()));
  return "{" + join(members, ", ") + "}";
}

std::string label_of(const lang::Value& value) {
  return printable(value.is_text() ? value.as_text() : to_text(value));
}

std::string csv_of(const lang::Value& value) {
  if (value.is_numeric()) return to_text(value);
  std::string text = label_of(value);
  const std::string_view start = trim(value.is_text() ? value.as_text() : text).substr(0, 1);
  if (start.find_first_of("=+-@") == 0) text.insert(0, "'");
  return text.find_first_of(",;\" ") == std::string::npos ? text
                                                          : '"' + replace_all(text, "\"", "\"\"") + '"';
}

double approximate(const Integer& above, const Integer& below) {
  long above_exponent = 0;
  long below_exponent = 0;
  const double top = mpz_get_d_2exp(&above_exponent, above.get_mpz_t());
  const double bottom = mpz_get_d_2exp(&below_exponent, below.get_mpz_t());
  constexpr double largest = std::numeric_limits<double>::max();
  return std::clamp(std::scalbln(top / bottom, above_exponent - below_exponent), -largest, largest);
}

void write_columns(std::ostream& out, const std::vector<std::vector<std::string>>& rows,
                   std::string_view alignment) {
  // One very long cell must not pad every other line to its length.
  constexpr size_t widest = 60;
  std::vector<size_t> widths;
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], std::min(count_characters(row[i]), widest));
  }
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string padding(widths[i] - std::min(count_characters(row[i]), widths[i]), ' ');
      line += (i < alignment.size() && alignment[i] == 'l' ? row[i] + padding : padding + row[i]) + "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    out << line << '\n';
  }
}

}  // namespace muster::cli

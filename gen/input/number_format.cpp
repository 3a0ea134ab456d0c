#include "input/number_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include "base/strings.h"

namespace muster::input {
namespace {

// A run of one letter of a date, the digits of a number, or text that prints as it is.
struct FormatToken {
  enum class Kind { literal, digits, general, date } kind = Kind::literal;
  std::string text;
};
using FormatSection = std::vector<FormatToken>;

size_t add_token(std::string_view rest, FormatSection& section) {
  using Kind = FormatToken::Kind;
  const std::string lowered = lower_case(rest.substr(0, 7));
  const auto up_to = [&](char close) { return std::min(rest.find(close, 1), rest.size()); };
  const auto add = [&](Kind kind, std::string_view text, size_t length) {
    return section.push_back({kind, std::string(text)}), length;
  };
  if (rest[0] == '"') return add(Kind::literal, rest.substr(1, up_to('"') - 1), up_to('"') + 1);
  if (rest[0] == '\\') return add(Kind::literal, rest.substr(1, 1), 2);
  if (rest[0] == '_' || rest[0] == '*') return 2;
  if (rest[0] == '[')
    return add(Kind::literal,
               rest.starts_with("[$") ? rest.substr(2, std::min(up_to('-'), up_to(']')) - 2) : "",
               up_to(']') + 1);
  if (lowered == "general" || rest[0] == '@')
    return add(Kind::general, "", rest[0] == '@' ? 1 : lowered.size());
  if (lowered.starts_with("am/pm")) return add(Kind::date, "am", 5);
  if (std::string_view("ymdhs").find(lowered[0]) != std::string_view::npos) {
    const size_t length = std::min(lowered.find_first_not_of(lowered[0]), lowered.size());
    return add(Kind::date, lowered.substr(0, length), length);
  }
  const bool is_digits = rest.find_first_of("0#?") == 0 || (rest[0] == '.' && rest.find_first_of("0#?") == 1);
  size_t length = is_digits ? std::min(rest.find_first_not_of("0#?,."), rest.size()) : 1;
  if (is_digits && rest.substr(length).starts_with('/'))
    length = std::min(rest.find_first_not_of("0123456789#?", length + 1), rest.size());
  return add(is_digits ? Kind::digits : Kind::literal, rest.substr(0, length), length);
}

// For positive numbers, negative ones, nought and text.
std::vector<FormatSection> sections_of(std::string_view format) {
  std::vector<FormatSection> sections(1);
  for (size_t at = 0; at < format.size();)
    at += format[at] == ';' ? (sections.emplace_back(), 1) : add_token(format.substr(at), sections.back());
  return sections;
}

bool has_token(const FormatSection& section, FormatToken::Kind kind) {
  return std::ranges::count(section, kind, &FormatToken::kind) > 0;
}

std::string general_text(const Rational& number) {
  constexpr int most_figures = 10;
  return short_decimal(number,
                       std::max(0, most_figures - static_cast<int>(floor_of(abs(number)).get_str().size())));
}

std::string digits_text(const Rational& number, std::string_view pattern) {
  const size_t point = std::min(pattern.find('.'), pattern.size());
  const std::string_view before = pattern.substr(0, point),
                         after = pattern.substr(std::min(point + 1, pattern.size()));
  const size_t places = after.size() - std::ranges::count(after, ',');
  const std::string text = decimal_text(number, static_cast<int>(places));
  std::string whole = text.substr(0, text.find('.')),
              part = text.substr(std::min(whole.size() + 1, text.size()));
  while (part.ends_with('0') && std::ssize(part) > std::ranges::count(after, '0')) part.pop_back();
  const size_t least = std::ranges::count(before, '0');
  if (whole == "0" && least == 0) whole.clear();
  whole.insert(0, least - std::min(least, whole.size()), '0');
  for (size_t at = whole.size(); before.find(',') != std::string_view::npos && at > 3; at -= 3)
    whole.insert(at - 3, ",");
  return part.empty() ? whole : whole + "." + part;
}

// The nearest with a denominator of so many digits, or with the one given.
std::string fraction_text(const Rational& number, std::string_view denominator) {
  const auto fixed = parse_rational(denominator);
  const bool is_fixed = fixed && *fixed > 0 && *fixed < 1000;
  const int most = is_fixed ? static_cast<int>(fixed->get_d()) : denominator.size() > 1 ? 99 : 9;
  const auto over = [&](int below) { return std::round(number.get_d() * below); };
  int best = is_fixed ? most : 1;
  for (int below = best; below <= most; ++below) {
    if (std::abs(over(below) / below - number.get_d()) < std::abs(over(best) / best - number.get_d()) - 1e-12)
      best = below;
  }
  return fmt::format("{:.0f}/{}", over(best), best);
}

std::string number_text(Rational number, const FormatSection& section) {
  using Kind = FormatToken::Kind;
  if (std::ranges::count(section, "%", &FormatToken::text) > 0) number *= 100;
  const auto is_fraction = [](const FormatToken& token) {
    return token.kind == Kind::digits && token.text.find('/') != std::string::npos;
  };
  const bool has_fraction = std::ranges::any_of(section, is_fraction);
  const auto groups = std::ranges::count(section, Kind::digits, &FormatToken::kind);
  if (groups > (has_fraction ? 2 : 1)) return general_text(number);
  const Rational whole = has_fraction && groups > 1 ? Rational(floor_of(number)) : Rational(0);
  std::string text;
  for (const FormatToken& token : section) {
    if (is_fraction(token))
      text += number == whole && groups > 1
                  ? (whole == 0 ? "0" : "")
                  : fraction_text(number - whole, token.text.substr(token.text.find('/') + 1));
    else if (token.kind == Kind::digits)
      text += digits_text(has_fraction ? whole : number, token.text);
    else
      text += token.kind == Kind::general ? general_text(number) : token.text;
  }
  return text;
}

std::string date_text(double days, const FormatSection& section) {
  using namespace std::chrono;
  static const std::vector<std::string_view>
      months =
          split("January February March April May June July August September October November December", ' '),
      weekdays = split("Sunday Monday Tuesday Wednesday Thursday Friday Saturday", ' ');
  const sys_seconds time = sys_days(1899y / December / 30) + seconds(std::llround(days * 86400));
  const sys_days day = floor<std::chrono::days>(time);
  const year_month_day date(day);
  const hh_mm_ss clock(time - day);
  const bool has_twelve_hours = std::ranges::count(section, "am", &FormatToken::text) > 0;
  std::string text;
  for (size_t i = 0; i < section.size(); ++i) {
    const std::string& code = section[i].text;
    const auto padded = [&](auto count) {
      return fmt::format("{:0{}}", static_cast<int>(count), std::min<size_t>(code.size(), 2));
    };
    const auto named = [&](std::string_view name) {
      return std::string(name.substr(0, code.size() == 3 ? 3 : name.size()));
    };
    const bool is_minutes =
        (i > 0 && section[i - 1].text == ":") || (i + 1 < section.size() && section[i + 1].text == ":");
    const auto hour = clock.hours().count();
    if (section[i].kind != FormatToken::Kind::date)
      text += code;
    else if (code == "am")
      text += hour < 12 ? "AM" : "PM";
    else if (code[0] == 'y')
      text += code.size() > 2 ? std::to_string(int(date.year())) : padded(int(date.year()) % 100);
    else if (code[0] == 'd')
      text += code.size() > 2 ? named(weekdays[weekday(day).c_encoding()]) : padded(unsigned(date.day()));
    else if (code[0] == 'h')
      text += padded(has_twelve_hours ? (hour + 11) % 12 + 1 : hour);
    else if (code[0] == 's' || is_minutes)
      text += padded(code[0] == 's' ? clock.seconds().count() : clock.minutes().count());
    else
      text += code.size() > 2 ? named(months[unsigned(date.month()) - 1]) : padded(unsigned(date.month()));
  }
  return text;
}

}  // namespace

std::optional<Rational> stored_number(std::string_view text) {
  constexpr size_t longest = 40, sure_figures = 15;
  constexpr double largest = 1e30;
  const auto number = text.size() <= longest ? parse_rational(text) : std::nullopt;
  if (!number || abs(*number) > largest) return std::nullopt;
  return text.size() <= sure_figures ? number : parse_rational(fmt::format("{:.15g}", number->get_d()));
}

std::string_view built_in_format(int id) {
  static const std::map<int, std::string_view> formats = {{1, "0"},
                                                          {2, "0.00"},
                                                          {3, "#,##0"},
                                                          {4, "#,##0.00"},
                                                          {9, "0%"},
                                                          {10, "0.00%"},
                                                          {12, "# ?/?"},
                                                          {13, R"(# ??/??)"},
                                                          {14, "yyyy-mm-dd"},
                                                          {15, "d-mmm-yy"},
                                                          {16, "d-mmm"},
                                                          {17, "mmm-yy"},
                                                          {18, "h:mm AM/PM"},
                                                          {19, "h:mm:ss AM/PM"},
                                                          {20, "h:mm"},
                                                          {21, "h:mm:ss"},
                                                          {22, "yyyy-mm-dd h:mm"},
                                                          {37, "#,##0;(#,##0)"},
                                                          {38, "#,##0;(#,##0)"},
                                                          {39, "#,##0.00;(#,##0.00)"},
                                                          {40, "#,##0.00;(#,##0.00)"},
                                                          {45, "mm:ss"},
                                                          {46, "h:mm:ss"}};
  const auto found = formats.find(id);
  return found == formats.end() ? "General" : found->second;
}

bool is_date_format(std::string_view format) {
  return format != "General" && has_token(sections_of(format)[0], FormatToken::Kind::date);
}

std::string format_number(const Rational& number, std::string_view format, bool counts_from_1904) {
  constexpr double days_to_1904 = 1462, last_day = 2'958'465, first_day = -693'000;
  if (format == "General" || format.empty()) return general_text(number);
  const std::vector<FormatSection> sections = sections_of(format);
  if (has_token(sections[0], FormatToken::Kind::date)) {
    const double days = number.get_d() + (counts_from_1904 ? days_to_1904 : 0);
    return days >= first_day && days <= last_day ? date_text(days, sections[0]) : general_text(number);
  }
  const size_t own = number < 0 ? 1 : number == 0 ? 2 : 0;
  const bool has_own = own < sections.size() && !(own == sections.size() - 1 && format.ends_with('@'));
  return (number < 0 && !has_own ? "-" : "") + number_text(abs(number), sections[has_own ? own : 0]);
}

}  // namespace muster::input

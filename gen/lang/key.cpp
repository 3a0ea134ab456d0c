#include "lang/key.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "base/strings.h"

namespace muster::lang {
namespace {

// Longer keys are text, which keeps the search for a range's dash short.
constexpr size_t longest_numeric_key = 400;

// The one spelling of each sign and phrase.
std::string plain_key(std::string_view typed) {
  std::string text = lower_case(typed);
  for (const std::string_view dash : {"–", "—", "−", "‐", "‑"}) text = replace_all(text, dash, "-");
  text = replace_all(text, "\u00A0", " ");
  return replace_all(replace_all(text, "≤", "<="), "≥", ">=");
}

// A number, or a ratio such as 3:2. "20%" stays text: it is as likely to mean 20 as 1/5.
std::optional<Rational> key_number(std::string_view text) {
  if (text.find_first_of("%e") != std::string_view::npos) return std::nullopt;
  const size_t colon = text.find(':');
  if (colon == std::string_view::npos) return parse_rational(text);
  const auto left = parse_rational(text.substr(0, colon));
  const auto right = parse_rational(text.substr(colon + 1));
  if (!left || !right || *right == 0) return std::nullopt;
  return Rational(*left / *right);
}

std::optional<Interval> unbounded_interval(std::string_view text) {
  for (const std::string_view sign : {"<=", ">=", "<", ">", "up to"}) {
    if (!text.starts_with(sign)) continue;
    const auto end = key_number(text.substr(sign.size()));
    if (!end) return std::nullopt;
    if (sign[0] == '>') return Interval{.low = end, .low_open = sign.size() == 1};
    return Interval{.high = end, .high_open = sign.size() == 1};
  }
  for (const std::string_view words :
       {"+", "or more", "or higher", "or over", "or above", "and up", "and over"}) {
    if (!text.ends_with(words)) continue;
    if (const auto end = key_number(text.substr(0, text.size() - words.size()))) return Interval{.low = end};
  }
  for (const std::string_view words :
       {"or less", "or lower", "or fewer", "or under", "or below", "and under"}) {
    if (!text.ends_with(words)) continue;
    if (const auto end = key_number(text.substr(0, text.size() - words.size()))) return Interval{.high = end};
  }
  return std::nullopt;
}

bool is_zeros(std::string_view text) { return trim(text) == "0" || trim(text) == "00"; }

struct KeyReader {
  const SourceText& typed;
  int top_face = 0;

  [[noreturn]] void refuse_backward(std::string_view from, std::string_view to) const {
    throw Error(Code::syntax, typed.span(), fmt::format("the range '{}' runs backwards", typed.text()),
                is_zeros(to)
                    ? "a 0 is the top face only in a table whose roll is \"d10\" or \"d100\""
                    : fmt::format(R"(for odds of {0} to {1} write "{0}:{1}"; for a range, "{1} to {0}")",
                                  trim(from), trim(to)));
  }

  std::optional<Interval> range(std::string_view text, std::string_view joint) const {
    for (size_t at = text.find(joint, 1); at != std::string_view::npos; at = text.find(joint, at + 1)) {
      const std::string_view from = text.substr(0, at);
      const std::string_view to = text.substr(at + joint.size());
      Interval interval{key_number(from), key_number(to)};
      if (!interval.low || !interval.high) continue;
      if (top_face > 0 && is_zeros(to) && *interval.low > 0) interval.high = top_face;
      if (*interval.low > *interval.high) refuse_backward(from, to);
      return interval;
    }
    return std::nullopt;
  }

  std::optional<Interval> part(std::string_view text, bool written_last) const {
    if (top_face > 0 && is_zeros(text) && (written_last || text == "00")) return Interval{top_face, top_face};
    if (const auto number = key_number(text)) return Interval{number, number};
    if (auto interval = unbounded_interval(text)) return interval;
    for (const std::string_view joint : {"to", "..", "-"}) {
      if (auto interval = range(text, joint)) return interval;
    }
    return std::nullopt;
  }
};

int top_face_of(std::string_view roll) {
  const std::string die = lower_case(trim(roll));
  if (die == "d10" || die == "1d10") return 10;
  return die == "d100" || die == "1d100" || die == "d%" || die == "1d%" ? 100 : 0;
}

}  // namespace

bool Interval::contains(const Rational& number) const {
  return (!low || (low_open ? number > *low : number >= *low)) &&
         (!high || (high_open ? number < *high : number <= *high));
}

bool Key::matches(const Value& value) const {
  if (value.is_text()) return value.as_text() == text;
  if (value.is_boolean() && is_text()) return lower_case(text) == (value.is_true() ? "true" : "false");
  if (!value.is_numeric()) return false;
  const Rational number = value.rational();
  return std::ranges::any_of(intervals, [&](const Interval& interval) { return interval.contains(number); });
}

Value Key::sample() const {
  if (is_text()) return Value::text(text);
  const Interval& first = intervals.front();
  if (first.low) return Value::number(*first.low + (first.low_open ? 1 : 0));
  return Value::number(first.high.value_or(0) - (first.high_open ? 1 : 0));
}

Key parse_key(const SourceText& typed, std::string_view roll, bool last_of_axis) {
  Key key{std::string(trim(typed.text())), typed.span(), {}};
  if (key.text.empty()) {
    throw Error(Code::table_shape, key.span, "this key is empty",
                "write a number, a range such as \"1-3\", or a word");
  }
  if (key.text.size() > longest_numeric_key) return key;
  const std::string text = plain_key(key.text);
  const std::vector<std::string_view> parts = split(text, ',');
  const KeyReader reader{typed, top_face_of(roll)};
  for (size_t i = 0; i < parts.size(); ++i) {
    auto interval = reader.part(trim(parts[i]), i + 1 == parts.size() && (last_of_axis || i > 0));
    if (!interval) return {key.text, key.span, {}};
    key.intervals.push_back(std::move(*interval));
  }
  return key;
}

}  // namespace muster::lang

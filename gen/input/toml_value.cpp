#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "input/toml.h"

namespace muster::input {

const TomlValue* TomlValue::find(std::string_view name) const {
  if (!is(Kind::table)) return nullptr;
  const auto found = std::ranges::find(items, name, &TomlValue::key);
  return found == items.end() ? nullptr : &*found;
}

void TomlValue::reject(std::string_view wanted, Hint hint) const {
  constexpr size_t longest_quote = 40;
  std::string given = is(Kind::list) ? "a list" : is(Kind::table) ? "a table" : source.text();
  if (is(Kind::text)) given = given.size() > longest_quote ? "this text" : fmt::format("\"{}\"", given);
  throw Error(Code::type, span(), fmt::format("'{}' needs {}, not {}", key, wanted, given), std::move(hint));
}

const SourceText& TomlValue::as_text() const {
  if (is(Kind::list) || is(Kind::table)) reject("text", "write it between quotes");
  return source;
}

Rational TomlValue::as_number() const {
  const auto number = parse_rational(source.text());
  if (!number) reject("a number", "write it like 12, 0.5 or \"1/3\", with no unit");
  return *number;
}

int TomlValue::as_integer(int least, int most) const {
  const Rational number = as_number();
  const std::string wanted = fmt::format("a whole number from {} to {}", least, most);
  constexpr int large_bound = 1000;
  if (number > most && most >= large_bound) {
    throw Error(Code::limit, span(), fmt::format("'{}' is over the limit of {}", key, most),
                "give " + wanted);
  }
  if (number.get_den() != 1 || number < least || number > most) reject(wanted, "change the number");
  return static_cast<int>(number.get_num().get_si());
}

bool TomlValue::as_boolean() const {
  const std::string word = lower_case(trim(source.text()));
  if (word == "true" || word == "yes") return true;
  if (word != "false" && word != "no") reject("true or false", fmt::format("write {} = true", key));
  return false;
}

Length TomlValue::as_length() const {
  if (source.text() == "0") return {};
  const auto length = parse_length(source.text());
  if (!length) reject("a length with its unit", R"(write it like "3 mm", "0.5 in" or "9 pt")");
  return *length;
}

std::vector<const TomlValue*> TomlValue::as_list() const {
  if (!is(Kind::list)) return {this};
  std::vector<const TomlValue*> list;
  for (const TomlValue& item : items) list.push_back(&item);
  return list;
}

const std::vector<TomlValue>& TomlValue::as_table() const {
  const bool is_doubled = is(Kind::list) && key_span && span().begin < key_span.begin;
  if (is_doubled) reject("single brackets", "only [[rules]], [[examples]] and other lists take two");
  if (!is(Kind::table))
    reject("a table of keys", "write { key = value, … }, or a [heading] with keys beneath it");
  return items;
}

size_t TomlValue::as_choice(const Key& declared) const {
  const auto plain = [](std::string_view word) {
    return replace_all(replace_all(lower_case(trim(word)), " ", "-"), "_", "-");
  };
  const std::string typed = plain(source.text());
  std::vector<std::string> usual, all;
  for (const std::vector<std::string>& spellings : declared.choices) {
    if (std::ranges::count(spellings, typed, plain) > 0) return usual.size();
    usual.push_back(spellings.front());
    all.insert(all.end(), spellings.begin(), spellings.end());
  }
  reject("one of its options", did_you_mean(source.text(), all, "choose " + join_words(usual, "or")));
}

void convert(const TomlValue& value, const Key& /*key*/, SourceText& into) { into = value.as_text(); }
void convert(const TomlValue& value, const Key& /*key*/, std::string& into) { into = value.as_text().text(); }
void convert(const TomlValue& value, const Key& /*key*/, bool& into) { into = value.as_boolean(); }
void convert(const TomlValue& value, const Key& /*key*/, Rational& into) { into = value.as_number(); }

void convert(const TomlValue& value, const Key& key, int& into) {
  const Key::Range range = key.range.value();
  into = value.as_integer(static_cast<int>(range.least), static_cast<int>(range.most));
}

void convert(const TomlValue& value, const Key& key, double& into) {
  const double number = value.as_number().get_d();
  if (key.range && !(number >= key.range->least && number <= key.range->most))
    value.reject(fmt::format("a number from {} to {}", key.range->least, key.range->most));
  into = number;
}

void convert(const TomlValue& value, const Key& key, Length& into) {
  const Length length =
      value.is(TomlValue::Kind::number) && value.as_number() == 0 ? 0_pt : value.as_length();
  if (key.range && !(length.pt() >= key.range->least && length.pt() <= key.range->most))
    value.reject(fmt::format("a length from {:.4g} pt to {:.4g} pt", key.range->least, key.range->most));
  into = length;
}

}  // namespace muster::input

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "input/toml.h"

namespace muster::input {

TomlTable::TomlTable(const TomlValue& table, std::string what, Diagnostics& diagnostics)
    : table_(table), what_(std::move(what)), diagnostics_(diagnostics) {
  table.as_table();
}

const TomlValue* TomlTable::find(std::string_view key) {
  if (std::ranges::find(known_, key) == known_.end()) known_.emplace_back(key);
  return table_.find(key);
}

const TomlValue* TomlTable::require(std::string_view key) {
  const TomlValue* value = find(key);
  if (value == nullptr) missing_.emplace_back(key);
  return value;
}

std::optional<SourceText> TomlTable::text(std::string_view key) {
  std::optional<SourceText> text;
  with(key, [&](const TomlValue& value) { text = value.as_text(); });
  return text;
}

std::string TomlTable::string(std::string_view key, std::string otherwise) {
  with(key, [&](const TomlValue& value) { otherwise = value.as_text().text(); });
  return otherwise;
}

std::optional<Rational> TomlTable::number(std::string_view key) {
  std::optional<Rational> number;
  with(key, [&](const TomlValue& value) { number = value.as_number(); });
  return number;
}

std::optional<int> TomlTable::integer(std::string_view key, int least, int most) {
  std::optional<int> integer;
  with(key, [&](const TomlValue& value) { integer = value.as_integer(least, most); });
  return integer;
}

std::optional<bool> TomlTable::boolean(std::string_view key) {
  std::optional<bool> boolean;
  with(key, [&](const TomlValue& value) { boolean = value.as_boolean(); });
  return boolean;
}

std::optional<Length> TomlTable::length(std::string_view key) {
  std::optional<Length> length;
  with(key, [&](const TomlValue& value) { length = value.as_length(); });
  return length;
}

std::vector<SourceText> TomlTable::texts(std::string_view key) {
  std::vector<SourceText> texts;
  each(key, [&](const TomlValue& value) { texts.push_back(value.as_text()); });
  return texts;
}

void TomlTable::report(Code code, const Span& span, std::string message, Hint hint) {
  diagnostics_.add(code, span, std::move(message), std::move(hint));
  sound_ = false;
}

void TomlTable::exclusive(std::string_view one, std::string_view other) {
  if (find(one) == nullptr || find(other) == nullptr) return;
  report(Code::duplicate, find(other)->key_span,
         fmt::format("{} takes '{}' or '{}', not both", what_, one, other), "remove one of them");
}

const Span& TomlTable::place() const { return table_.key_span ? table_.key_span : table_.span(); }

std::vector<const TomlValue*> TomlTable::others() const {
  std::vector<const TomlValue*> others;
  for (const TomlValue& item : table_.items) {
    if (std::ranges::find(known_, item.key) == known_.end()) others.push_back(&item);
  }
  return others;
}

bool TomlTable::finish() {
  for (const TomlValue* unknown : others()) {
    const Hint nearest = did_you_mean(unknown->key, known_);
    std::erase_if(missing_, [&](const std::string& key) { return is_misspelling(unknown->key, {key}); });
    report(Code::unknown_key, unknown->key_span, fmt::format("{} has no key '{}'", what_, unknown->key),
           nearest.empty() ? "its keys are " + join_words(known_, "and") : nearest);
  }
  for (const std::string& key : missing_) {
    report(Code::missing_key, place(), fmt::format("{} needs '{}'", what_, key),
           fmt::format("add {} = …", key));
  }
  return sound_;
}

}  // namespace muster::input

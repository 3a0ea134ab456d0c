#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/strings.h"
#include "input/toml.h"

namespace muster::input {

TomlTable::TomlTable(const TomlValue& table, const Keys& keys, Diagnostics& diagnostics)
    : table_(table), keys_(keys), diagnostics_(diagnostics) {
  table.as_table();
  for (const Key* declared : keys.all()) {
    if (declared->is_required) require(declared->name);
  }
}

const Key& TomlTable::key(std::string_view name) const {
  if (const Key* declared = keys_.find(name)) return *declared;
  throw std::logic_error(fmt::format("the key '{}' of {} is not declared", name, keys_.what));
}

TomlValue TomlTable::default_of(const Key& declared) {
  return {.kind = TomlValue::Kind::text, .source = {std::string(declared.default_value), {}}};
}

const TomlValue* TomlTable::find(std::string_view name) {
  if (std::ranges::find(known_, name) == known_.end()) known_.push_back(key(name).name);
  return table_.find(name);
}

const TomlValue* TomlTable::require(std::string_view name) {
  const TomlValue* value = find(name);
  if (value == nullptr) missing_.push_back(key(name).name);
  return value;
}

bool TomlTable::chooses(std::string_view name, std::string_view choice) {
  enum class Index : size_t {};
  const auto index = get<std::optional<Index>>(name);
  return index && key(name).choices[static_cast<size_t>(*index)].front() == choice;
}

std::vector<SourceText> TomlTable::texts(std::string_view name) {
  std::vector<SourceText> texts;
  each(name, [&](const TomlValue& value) { texts.push_back(value.as_text()); });
  return texts;
}

void TomlTable::report(Code code, const Span& span, std::string message, Hint hint) {
  diagnostics_.add(code, span, std::move(message), std::move(hint));
  sound_ = false;
}

void TomlTable::exclusive(std::string_view one, std::string_view other) {
  if (find(one) == nullptr || find(other) == nullptr) return;
  report(Code::duplicate, find(other)->key_span,
         fmt::format("{} takes '{}' or '{}', not both", keys_.what, one, other), "remove one of them");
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
    std::vector<std::string> names;
    for (const Key* declared : keys_.all()) {
      if (std::ranges::count(known_, declared->name) > 0) names.emplace_back(declared->name);
    }
    std::erase_if(missing_,
                  [&](std::string_view name) { return is_misspelling(unknown->key, {std::string(name)}); });
    report(Code::unknown_key, unknown->key_span, fmt::format("{} has no key '{}'", keys_.what, unknown->key),
           did_you_mean(unknown->key, names, "its keys are " + join_words(names, "and")));
  }
  for (const std::string_view name : missing_) {
    report(Code::missing_key, place(), fmt::format("{} needs '{}'", keys_.what, name),
           fmt::format("add {} = …", name));
  }
  return sound_;
}

}  // namespace muster::input

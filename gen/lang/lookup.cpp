#include "lang/lookup.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/diagnostic.h"
#include "base/strings.h"
#include "lang/operations.h"

namespace muster::lang {
namespace {

bool starts_lower(const KeyIndex::Stretch& a, const KeyIndex::Stretch& b) {
  const Interval& first = *a.interval;
  const Interval& second = *b.interval;
  if (!first.low || !second.low) return !first.low && second.low;
  return *first.low != *second.low ? *first.low < *second.low : !first.low_open && second.low_open;
}

[[noreturn]] void refuse_modifier(const ModifierSet& set, const Value& id, const Span& call) {
  std::vector<std::string> ids;
  for (const Modifier& entry : set.entries) ids.push_back(entry.id);
  throw Error(Code::unknown_name, call, fmt::format("'{}' has no modifier {}", set.id, brief_text(id)),
              field_hint(id.is_text() ? id.as_text() : "", ids));
}

}  // namespace

std::vector<const Key*> keys_of(const Table& table, Along along) {
  std::vector<const Key*> keys;
  if (along == Along::rows) {
    for (const Row& row : table.rows) keys.push_back(&row.key);
  } else {
    for (const Key& column : table.columns) keys.push_back(&column);
  }
  return keys;
}

KeyIndex::KeyIndex(const Table& table, Along along)
    : table_(&table), along_(along), keys_(keys_of(table, along)) {
  for (size_t position = 0; position < keys_.size(); ++position) {
    texts_.emplace(keys_[position]->text, position);
    for (const Interval& interval : keys_[position]->intervals) stretches_.push_back({&interval, position});
  }
  std::ranges::stable_sort(stretches_, starts_lower);
}

std::optional<size_t> KeyIndex::find_number(const Rational& number) const {
  if (stretches_.empty()) return std::nullopt;
  const auto above = std::ranges::partition_point(stretches_, [&](const Stretch& stretch) {
    const Interval& interval = *stretch.interval;
    return !interval.low || (interval.low_open ? *interval.low < number : *interval.low <= number);
  });
  if (above == stretches_.begin()) return table_->clamp ? std::optional(above->position) : std::nullopt;
  const Stretch& below = *(above - 1);
  if (below.interval->contains(number)) return below.position;
  if (above == stretches_.end()) return table_->clamp ? std::optional(below.position) : std::nullopt;
  if (table_->between == Between::nothing) return std::nullopt;
  return table_->between == Between::down ? below.position : above->position;
}

std::optional<size_t> KeyIndex::find(const Value& key) const {
  const auto text = [&](std::string_view typed) {
    const auto found = texts_.find(typed);
    return found == texts_.end() ? std::nullopt : std::optional(found->second);
  };
  if (key.is_text()) return text(key.as_text());
  if (key.is_boolean()) {
    for (const auto& [yes, no] : {std::pair("true", "false"), {"True", "False"}, {"TRUE", "FALSE"}}) {
      if (const auto position = text(key.is_true() ? yes : no)) return position;
    }
  }
  return key.is_numeric() ? find_number(key.rational()) : std::nullopt;
}

size_t KeyIndex::read(const Value& key, const Span& place) const {
  if (const std::optional<size_t> position = find(key)) return *position;
  const std::string_view line = along_ == Along::rows ? "row" : "column";
  Hint hint;
  if (key.is_numeric() && !stretches_.empty()) {
    const Rational number = key.rational();
    const std::optional<Rational>& lowest = stretches_.front().interval->low;
    const std::optional<Rational>& highest = stretches_.back().interval->high;
    const bool beyond = (lowest && number <= *lowest) || (highest && number >= *highest);
    hint = beyond ? fmt::format("add a {0}, or give the table `clamp = true` to read the end {0}", line)
                  : fmt::format(
                        "add a {0}, or give the table `between = \"down\"` to read the next lower {0}", line);
  } else if (key.is_number() && is_digit(keys_.front()->text[0])) {
    hint = fmt::format("the key '{}' is text: leave out its unit, and name that in a heading",
                       keys_.front()->text);
  } else {
    std::vector<std::string> typed;
    for (const Key* other : keys_) typed.push_back(other->text);
    hint = field_hint(key.is_text() ? key.as_text() : "", typed);
  }
  throw Error(Code::off_table, place,
              fmt::format("no {} of '{}' covers {}", line, table_->id, brief_text(key)), hint);
}

std::vector<const Modifier*> chosen_modifiers(const ModifierSet& set, const Value& ids, const Span& call) {
  if (!ids.is_list()) {
    throw Error(
        Code::type, call, fmt::format("'{}' needs a list of modifiers, but gets {}", set.id, brief_text(ids)),
        fmt::format("write [\"{}\"], or [] for none", set.entries.empty() ? "id" : set.entries[0].id));
  }
  std::vector<const Modifier*> chosen;
  std::map<const Modifier*, int> repeats;
  std::map<std::string_view, const Modifier*> groups;
  for (const Value& id : ids.items()) {
    const auto entry =
        id.is_text() ? std::ranges::find(set.entries, id.as_text(), &Modifier::id) : set.entries.end();
    if (entry == set.entries.end()) refuse_modifier(set, id, call);
    if (++repeats[&*entry] > entry->max) {
      throw Error(Code::type, call,
                  fmt::format("the modifier '{}' applies at most {}", entry->id,
                              entry->max == 1 ? "once" : fmt::format("{} times", entry->max)),
                  "if it can apply more often, raise the entry's `max`");
    }
    const Modifier* rival =
        entry->group.empty() ? &*entry : groups.emplace(entry->group, &*entry).first->second;
    if (rival != &*entry) {
      throw Error(Code::type, call,
                  fmt::format("the modifiers '{}' and '{}' cannot both apply", rival->id, entry->id),
                  fmt::format("both are in the group '{}'", entry->group));
    }
    chosen.push_back(&*entry);
  }
  return chosen;
}

Rational apply_modifiers(const Rational& base, const std::vector<const Modifier*>& chosen) {
  Rational number = base;
  for (const Modifier* modifier : chosen) number += modifier->add;
  for (const Modifier* modifier : chosen) number *= modifier->times;
  return number;
}

}  // namespace muster::lang

#include "odds/axis_values.h"

#include <fmt/format.h>

#include <map>

#include "lang/limits.h"
#include "lang/operations.h"
#include "lang/routine.h"

namespace muster::odds {

using lang::Value;

namespace {

// A faction or a roster stands for its units, and `unit_types` or `weapons` for its items as they are
// written.
Value members_of(const Value& value) {
  if (!value.is_record()) return value;
  const Value* units = value.field_names()->is_titled ? value.field("units") : nullptr;
  if (units != nullptr && units->is_list()) return *units;
  std::vector<Value> members;
  for (const std::string& name : value.field_names()->written_order) members.push_back(*value.field(name));
  return members.empty() ? value : Value::list(std::move(members));
}

}  // namespace

AxisValues::AxisValues(const lang::Axis& axis, Engine& engine) : span_(axis.span) {
  if (axis.modifiers != nullptr) {
    add_modifiers(*axis.modifiers);
    return;
  }
  if (!axis.values) {
    throw Error(Code::syntax, axis.span, fmt::format("'{}' has no values", axis.name),
                fmt::format("write them after 'in', as in \"{} in 1..6\"", axis.name));
  }
  const lang::Routine& routine = *axis.values->routine();
  const lang::Statement& only = routine.body[0];
  if (routine.body.size() > 1 || only.value.op != lang::Op::range || routine.rolls) {
    list_ = members_of(engine.value(*axis.values));
    choices_ = {lang::list_of(list_, routine.span).size()};
    return;
  }
  // The range's ends and step as a list, in place of the range.
  auto ends = std::make_shared<lang::Routine>(
      lang::Routine{.span = routine.span, .slot_names = routine.slot_names, .body = routine.body});
  ends->body[0].value.op = lang::Op::list;
  const Value numbers = engine.value(lang::Program(ends));
  first_ = numbers.items()[0];
  step_ = numbers.items()[2];
  const Value size = Value::number(lang::range_size(first_, numbers.items()[1], step_, routine.span));
  choices_ = {static_cast<uint64_t>(lang::whole_of(size, "", routine.span))};
}

void AxisValues::add_modifiers(const lang::ModifierSet& set) {
  std::map<std::string_view, size_t> named_groups;
  for (const lang::Modifier& entry : set.entries) {
    const size_t group = entry.group.empty()
                             ? groups_.size()
                             : named_groups.emplace(entry.group, groups_.size()).first->second;
    if (group == groups_.size()) {
      groups_.emplace_back();
      choices_.push_back(1);
    }
    groups_[group].push_back(&entry);
    choices_[group] += std::max(entry.max, 0);
  }
}

double AxisValues::size() const {
  double size = 1;
  for (const uint64_t options : choices_) size *= static_cast<double>(options);
  return size;
}

Value AxisValues::at(std::span<const uint64_t> options) const {
  if (list_.is_list()) return list_.items()[options[0]];
  if (!first_.is_none()) {
    const Value distance =
        lang::arithmetic(lang::Op::multiply, step_, Value::integer(static_cast<int64_t>(options[0])), span_);
    return lang::arithmetic(lang::Op::add, first_, distance, span_);
  }
  std::vector<Value> ids;
  // Enough to be refused as too large.
  constexpr size_t most_ids = lang::most_value_bytes / lang::word_bytes;
  for (size_t group = 0; group < groups_.size(); ++group) {
    const auto [entry, times] = modifier_at(group, options[group]);
    if (entry != nullptr)
      ids.insert(ids.end(), std::min<size_t>(times, most_ids - ids.size()), Value::text(entry->id));
  }
  lang::meter.work += 100 * (1 + ids.size()) + 5 * groups_.size();
  return lang::checked_list(std::move(ids), span_);
}

AxisValues::Applied AxisValues::modifier_at(size_t choice, uint64_t option) const {
  if (groups_.empty() || option == 0) return {};
  for (const lang::Modifier* entry : groups_[choice]) {
    const auto most = static_cast<uint64_t>(std::max(entry->max, 0));
    if (option <= most) return {entry, option};
    option -= most;
    ++lang::meter.work;
  }
  return {};
}

bool next_combination(std::vector<uint64_t>& options, const std::vector<uint64_t>& choices) {
  for (size_t i = 0; i < options.size(); ++i) {
    if (++options[i] < choices[i]) return true;
    options[i] = 0;
  }
  return false;
}

}  // namespace muster::odds

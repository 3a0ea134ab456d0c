#include "game/options.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "game/profiles.h"

namespace muster::game {
namespace {

std::vector<std::string> names_of(const Option& option) {
  std::vector<std::string> names = option.names();
  for (const WeaponUse& use : option.adds.weapons) names.push_back(use.name);
  for (const AbilityUse& use : option.adds.abilities) names.push_back(use.name);
  std::erase(names, "");
  return names;
}

const Option& option_named(const Unit& type, const SourceText& name) {
  const auto has_id = [&](const Option& option) { return option.id == name.text(); };
  const auto has_name = [&](const Option& option) {
    return std::ranges::count(names_of(option), name_key(name.text()), name_key) > 0;
  };
  auto found = std::ranges::find_if(type.options, has_id);
  if (found == type.options.end()) found = std::ranges::find_if(type.options, has_name);
  if (found != type.options.end()) return *found;
  std::vector<std::string> names;
  for (const Option& option : type.options) {
    if (!names_of(option).empty()) names.push_back(names_of(option).front());
  }
  throw Error(Code::unknown_name, name.span(),
              fmt::format("'{}' has no option '{}'", type.name(), name.text()),
              did_you_mean(name.text(), names,
                           names.empty() ? "it has no options" : "choose " + join_words(names, "or")));
}

template <typename Use>
auto find_use(std::vector<Use>& uses, const Use& wanted) {
  return std::ranges::find(uses, name_key(wanted.names()[0]),
                           [](const Use& use) { return name_key(use.names()[0]); });
}

void remove_equipment(Equipment& from, const Equipment& removed, const Unit& unit, const Span& place) {
  const auto reject = [&](const std::string& name) {
    throw Error(Code::illegal_roster, place, fmt::format("'{}' has no {} left to replace", unit.name(), name),
                "take the option less often, or give the unit more of them");
  };
  for (const WeaponUse& use : removed.weapons) {
    const auto held = find_use(from.weapons, use);
    if (held == from.weapons.end() || held->count.value_or(1) < use.count.value_or(1)) reject(use.name);
    held->count = held->count.value_or(1) - use.count.value_or(1);
    if (held->count == 0) from.weapons.erase(held);
  }
  for (const AbilityUse& use : removed.abilities) {
    const auto held = find_use(from.abilities, use);
    if (held == from.abilities.end()) reject(use.name);
    from.abilities.erase(held);
  }
}

void add_equipment(Equipment& to, const Equipment& added) {
  const bool is_counted =
      std::ranges::any_of(to.weapons, [](const WeaponUse& use) { return use.count.has_value(); });
  for (const WeaponUse& use : added.weapons) {
    const auto held = find_use(to.weapons, use);
    if (held != to.weapons.end()) {
      held->count = held->count.value_or(1) + use.count.value_or(1);
    } else {
      to.weapons.push_back(use);
      if (is_counted) to.weapons.back().count = use.count.value_or(1);
    }
  }
  for (const AbilityUse& use : added.abilities) {
    const auto held = find_use(to.abilities, use);
    (held == to.abilities.end() ? to.abilities.emplace_back() : *held) = use;
  }
}

}  // namespace

const Option& take_option(Unit& unit, const Unit& type, const SourceText& name) {
  const Option& option = option_named(type, name);
  auto taken = std::ranges::find(unit.taken, option.span,
                                 [](const TakenOption& upgrade) { return upgrade.option.span; });
  if (taken == unit.taken.end()) taken = unit.taken.insert(taken, {option, 0});
  // Its stats are the unit's now, where the walk finds any that are secret.
  taken->option.stats.clear();
  if (++taken->times > option.max) {
    throw Error(
        Code::illegal_roster, name.span(),
        fmt::format("'{}' takes '{}' more than {}", unit.name(), name.text(), counted(option.max, "time")),
        "take it less often, or raise its `max`");
  }
  remove_equipment(unit.equipment, option.removes, unit, name.span());
  add_equipment(unit.equipment, option.adds);
  unit.figures.resize(unit.figures.size() + option.figures);
  for (const Stat& stat : option.stats) set_stat(unit.stats, stat);
  return option;
}

}  // namespace muster::game

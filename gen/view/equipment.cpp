#include "view/equipment.h"

#include <algorithm>

#include "view/definitions.h"

namespace muster::view {
namespace {

lang::Value ability_list(const game::Items& items, const std::vector<game::AbilityUse>& uses) {
  std::vector<lang::Value> abilities;
  for (const game::AbilityUse& use : uses) {
    const game::Ability* ability = items.get(game::kinds::ability, use.ability.id);
    std::vector<lang::Value> inputs;
    for (const game::Stat& input : use.inputs) inputs.push_back(input.value);
    abilities.push_back(lang::Value::titled_record(
        {{"title", lang::Value::text(ability != nullptr ? ability->name() : use.name)},
         {"id", lang::Value::text(use.ability.id)},
         {"inputs", lang::Value::list(std::move(inputs))}}));
  }
  return lang::Value::list(std::move(abilities));
}

lang::Value text_list(const std::vector<std::string>& texts) {
  std::vector<lang::Value> values;
  std::ranges::transform(texts, std::back_inserter(values), lang::Value::text);
  return lang::Value::list(std::move(values));
}

}  // namespace

bool has_equipment(const game::Items& items) {
  const auto is_equipped = [](const game::Unit& unit) {
    return !unit.equipment.empty() || !unit.keywords.empty();
  };
  return !items.all(game::kinds::roster).empty() || !items.all(game::kinds::weapon).empty() ||
         !items.all(game::kinds::ability).empty() ||
         std::ranges::any_of(items.all(game::kinds::unit_type), is_equipped) ||
         std::ranges::any_of(items.all(game::kinds::unit), is_equipped);
}

lang::Value weapon_record(const game::Items& items, const game::Weapon& weapon, int count) {
  Scope scope = scope_of(weapon);
  // Of two fields with one name the first is kept, so its own stats hide these.
  scope.insert(scope.end(), {{"count", lang::Value::integer(count)},
                             {"abilities", ability_list(items, weapon.abilities)},
                             {"keywords", text_list(weapon.keywords)}});
  return record_of(scope);
}

void fill_lists(const game::Items& items, game::Unit& unit) {
  std::vector<lang::Value> weapons;
  for (const game::WeaponUse& use : unit.equipment.weapons) {
    const game::Weapon* weapon = items.get(game::kinds::weapon, use.weapon.id);
    game::Weapon bare;
    bare.title = game::Prose::plain({use.name, {}});
    weapons.push_back(weapon_record(items, weapon != nullptr ? *weapon : bare, use.count.value_or(1)));
  }
  unit.lists = {{"weapons", lang::Value::list(std::move(weapons))},
                {"abilities", ability_list(items, unit.equipment.abilities)},
                {"keywords", text_list(unit.keywords)}};
  std::erase_if(unit.lists, [&](const auto& list) { return find_callable(items, list.first) != nullptr; });
}

}  // namespace muster::view

// Weapons, abilities and options on paper.
#pragma once

#include "aids/forces.h"

namespace muster::aids {

// "Tough(3), Slow"
doc::Text ability_names(Composer& composer, const std::vector<game::AbilityUse>& uses);
// "2 × Repeater, Flamer"
doc::Text weapon_names(Composer& composer, const std::vector<game::WeaponUse>& uses);
// A row for each. Nothing if there are none.
doc::Blocks weapon_table(Composer& composer, const std::vector<game::WeaponUse>& uses, const Span& span);
// A paragraph for each, with its numbers filled in.
doc::Blocks ability_texts(Composer& composer, const std::vector<game::AbilityUse>& uses);
doc::Text option_title(Composer& composer, const game::Option& option);
// "2 × Add a rifleman; Flamer in place of Repeater"
doc::Text upgrade_names(Composer& composer, const game::Unit& unit);

using Abilities = std::vector<const game::Ability*>;
using Weapons = std::vector<const game::Weapon*>;

// Those that the units have, or could have by their options. A weapon's abilities count.
Weapons weapons_of(const view::View& view, const Units& units);
Abilities abilities_of(const view::View& view, const Units& units);
void sort_by_name(Abilities& abilities);
// In the order of the alphabet, with a letter for each input.
doc::Blocks glossary(Composer& composer, Abilities abilities);
doc::Blocks armoury(Composer& composer, const Weapons& weapons);

}  // namespace muster::aids

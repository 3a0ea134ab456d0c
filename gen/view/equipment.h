// Weapons and abilities, as steps read them.
#pragma once

#include "view/scope.h"

namespace muster::view {

// Whether units have lists to read. If not, a kit's own `weapons` or `keywords` keeps its meaning.
bool has_equipment(const game::Items& items);
// Its title, count, stats, abilities and keywords.
lang::Value weapon_record(const game::Items& items, const game::Weapon& weapon, int count);
void fill_lists(const game::Items& items, game::Unit& unit);

}  // namespace muster::view

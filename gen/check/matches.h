// Words that are meant to match others in the kit, and do not.
#pragma once

#include "game/game.h"

namespace muster::check {

// Reports results that the table's `order` leaves out, since their rows cannot be compared.
void check_order(const lang::Table& table, Diagnostics& diagnostics);
// Reports a group of one modifier whose name is nearly another group's.
void check_groups(const lang::ModifierSet& set, Diagnostics& diagnostics);
// Reports a unit's stat whose name is nearly that of one under [stats] which the unit lacks.
void check_stat_names(const game::Game& whole, Diagnostics& diagnostics);

}  // namespace muster::check

// A game, as the rules language sees it.
#pragma once

#include "game/game.h"
#include "lang/definitions.h"

namespace muster::view {

// The forces are the records `units`, `unit_types`, `sides`, `weapons`, `factions` and `rosters`, unless the
// kit uses those names itself. Whatever `whole` has and `visible` lacks counts as broken, so that its name
// means nothing else.
lang::Definitions definitions_of(const game::Items& visible, const game::Game& whole);
// Of all that those records are made from.
Digest digest_of_forces(const game::Items& items);
// The item that steps know by this name, or null.
const game::Item* find_callable(const game::Items& items, std::string_view id);

}  // namespace muster::view

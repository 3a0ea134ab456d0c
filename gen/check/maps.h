// What is put on a map.
#pragma once

#include "game/game.h"

namespace muster::check {

// Features that lie off their map, and roads that cross a river with no bridge.
void check_maps(const game::Game& game, Diagnostics& diagnostics);
// Counters that are set up where their map has no place.
void check_setups(const game::Items& items, Diagnostics& diagnostics);

}  // namespace muster::check

#pragma once

#include "game/game.h"

namespace muster::check {

// Holds each roster to its points and limits. `items` have their stats worked out.
void check_rosters(const game::Game& game, const game::Items& items, Diagnostics& diagnostics);

}  // namespace muster::check

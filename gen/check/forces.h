// Faults in the forces and decks that need no dice to find.
#pragma once

#include "game/game.h"

namespace muster::check {

// `wrong-total`: stated figures, points or cards against the sums.
// `items` have their stats worked out.
void check_totals(const game::Game& game, const game::Items& items, Diagnostics& diagnostics);
void check_hiding_stats(const game::Game& game, Diagnostics& diagnostics);

}  // namespace muster::check

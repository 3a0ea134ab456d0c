#pragma once

#include "game/game.h"

namespace muster::game {

// The game with everything removed that the viewer may not see. All secrecy rests on this: a play aid is made
// from its result, and cannot leak what it never received.
Game filtered(const Game& whole, const Viewer& viewer);

}  // namespace muster::game

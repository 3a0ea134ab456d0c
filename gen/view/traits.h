#pragma once

#include "game/game.h"
#include "lang/library.h"

namespace muster::view {

// Reports each has() or rating() whose name is no ability's or keyword's. Returns whether there was any to
// judge.
bool check_trait_names(const lang::Program& program, const game::Items& whole, Diagnostics& diagnostics);

}  // namespace muster::view

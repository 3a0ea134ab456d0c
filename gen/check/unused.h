// Items that nothing uses or prints.
#pragma once

#include <set>

#include "game/game.h"
#include "lang/library.h"

namespace muster::check {

// `mentioned` has every id that is named outside the library's own items.
void check_unused(const game::Game& whole, const lang::Library& library,
                  const std::set<std::string>& mentioned, Diagnostics& diagnostics);

}  // namespace muster::check

// Tells whether a file from an earlier build may hold what has since become secret.
#pragma once

#include <map>
#include <string>

#include "game/game.h"

namespace muster::engine {

// Digests of what an audience may see and of what it may not. Both are empty if nothing is kept from it.
struct Exposure {
  std::string seen, hidden;

  auto operator<=>(const Exposure&) const = default;
};
using Exposures = std::map<std::string, Exposure>;  // by audience

Exposures exposures_of(const game::Game& whole);
// Nothing can pass from what is seen to what is hidden without changing both, so an edit to only one is safe.
bool may_now_leak(const std::string& audience, const Exposure& then, const Exposures& now);

}  // namespace muster::engine

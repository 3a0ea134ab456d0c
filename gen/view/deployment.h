// The counters that one audience knows to be set up on a map.
#pragma once

#include "game/deployment.h"
#include "view/view.h"

namespace muster::view {

using game::Placement;

std::vector<Placement> deployment_on(const View& view, const game::Map& map);
// Those that come on in a later turn, on whichever map.
std::vector<Placement> arrivals_in(const View& view);

}  // namespace muster::view

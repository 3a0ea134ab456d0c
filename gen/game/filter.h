// What the walk over items' parts is used for.
#pragma once

#include "game/items.h"

namespace muster::game {

// The items without anything that the viewer may not see. A play aid is made from these, and cannot leak what
// it never received. Whatever loses nothing is shared with `whole`.
Items filtered(const Items& whole, const Viewer& viewer);

// Visits each place where one of the items names another, outside steps and prose.
void for_each_link(const Items& items, const PartWalk::OnLink& visit);

}  // namespace muster::game

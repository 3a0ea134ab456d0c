#pragma once

#include "game/entries.h"

namespace muster::game {

// Fills in the entry's extents and digest, and marks the extents on the map.
void measure(Entry& entry, SourceMap& map);

}  // namespace muster::game

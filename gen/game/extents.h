#pragma once

#include "game/entries.h"

namespace muster::game {

// Fills in the entry's extents and digest, and marks the extents on the map.
void measure(Entry& entry, SourceMap& map);
// The same for an item made from a row. `section` is what its section says of all its rows, already measured.
void measure_row(Entry& entry, const Entry& section, SourceMap& map);

}  // namespace muster::game

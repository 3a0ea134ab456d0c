// A map's terrain, from a spreadsheet that has a letter for each cell.
#pragma once

#include "game/loader.h"

namespace muster::game {

// Adds a feature for each kind of terrain, and one more for each cell that has a name.
void read_terrain_grid(Loader& loader, const input::SheetChoice& file, Map& map);

}  // namespace muster::game

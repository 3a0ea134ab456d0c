#pragma once

#include "layout/setting.h"

namespace muster::impose {

// A key, and then the sheets row by row, upright or on their side, whichever takes fewer. `paper` has their
// size.
std::vector<page::Page> print_tiles(const doc::Tiled& tiled, const layout::Setting& paper);
// One sheet, of the drawing's size.
std::vector<page::Page> print_poster(const doc::Tiled& tiled, const layout::Setting& paper);

}  // namespace muster::impose

#pragma once

#include "layout/setting.h"

namespace muster::impose {

// Fills the volume with sheets of cards, counters or tools, and their backs. `sheet` has the paper's size.
void print_pieces(const doc::Pieces& pieces, const layout::Setting& sheet, page::Volume& volume);

}  // namespace muster::impose

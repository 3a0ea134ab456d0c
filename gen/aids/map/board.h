// A map as it lies on the table.
#pragma once

#include "aids/composer.h"

namespace muster::aids {

// The whole sheet, with its blocks and no pieces. It is at true size, or at a handy one if its units are too
// large for that. A board's border runs ⅛ in past its edges.
doc::Drawing board_of(Composer& composer, const game::Map& map);

}  // namespace muster::aids

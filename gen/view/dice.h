#pragma once

#include <map>

#include "view/view.h"

namespace muster::view {

// By their faces, the most of each die that one roll takes, or nothing where that is worked out in play.
using DiceNeeded = std::map<Rational, std::optional<Rational>>;

// Of the viewer's procedures and tables. A chance is rolled on a d100, and a d66 on d6s. A die whose size is
// worked out in play is left out.
DiceNeeded dice_rolled(const View& view);

}  // namespace muster::view

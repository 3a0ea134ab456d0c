#pragma once

#include "view/view.h"

namespace muster::view {

// How many faces each die has that the viewer's procedures and tables roll. A chance is rolled on a d100, and
// a d66 on d6s. A die whose size is worked out in play is left out.
std::set<Rational> dice_rolled(const View& view);

}  // namespace muster::view

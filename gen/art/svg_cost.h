// Vectors are drawn inside the program, where nothing can stop them, so their cost is reckoned first.
#pragma once

#include "page/page.h"

namespace muster::art {

// Whether they would take too long to draw as pixels, through countless dashes or layer upon layer of paint.
bool are_too_costly(const page::Items& items, Size size);

}  // namespace muster::art

// The outlines of dice, to hold a number within a line of text.
#pragma once

#include "page/path.h"

namespace muster::art {

struct DieShape {
  Size size;
  page::Path outline, facets;
  Point middle;  // of the number
};

// A little taller than a d6 of that height, and wider if its number needs. A die that has no usual shape is a
// lozenge.
DieShape die_shape(int sides, Length height, Length number_width);

}  // namespace muster::art

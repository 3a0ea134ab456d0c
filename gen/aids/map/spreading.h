// Places for many units within one outline.
#pragma once

#include "aids/map/canvas.h"

namespace muster::aids {

struct Spread {
  Points centres;
  std::vector<doc::Text> names;  // on two lines, if that is how they fit
  double scale = 1;              // of the units, if they had to shrink
};

// In even ranks, off the roads and rivers and with room for each name beneath, as far as the outline allows.
Spread spread_within(Canvas& canvas, const Points& outline, Size unit, std::vector<doc::Text> names);

}  // namespace muster::aids

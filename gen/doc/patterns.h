// Ornament that fills a box, for the backs of cards and behind their pictures.
#pragma once

#include "doc/drawing.h"
#include "theme/template.h"

namespace muster::doc {

// It is symmetrical about the middle of the box, and runs past its edges, so it needs a clip. `pitch` is the
// size of what repeats.
Marks draw_pattern(theme::Part::Pattern pattern, const Rect& box, Length pitch, Colour colour);

}  // namespace muster::doc

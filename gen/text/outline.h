#pragma once

#include "page/page.h"

namespace muster::text {

// The shapes of a run's glyphs, where they stand, with each curve cut short by a straight line. That is close
// enough to stroke as a halo, and a third as much to write.
page::Path rough_outline_of(const page::GlyphRun& run);

}  // namespace muster::text

#pragma once

#include "page/page.h"

namespace muster::text {

// The shapes of a run's glyphs, where they stand.
page::Path outline_of(const page::GlyphRun& run);

}  // namespace muster::text

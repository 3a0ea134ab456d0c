// What a print shop would send a file back for.
#pragma once

#include "base/diagnostic.h"
#include "page/page.h"

namespace muster::output {

// Warns of coarse pictures, and of text too near a card's edge.
void preflight(const page::Volume& volume, Diagnostics& diagnostics);

}  // namespace muster::output

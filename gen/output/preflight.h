// What a print shop would send a file back for.
#pragma once

#include "base/diagnostic.h"
#include "page/page.h"

namespace muster::output {

// Warns of coarse pictures, and of text too near the edge of a card or of a book's page.
void preflight(const page::Volume& volume, const page::Shop& shop, Diagnostics& diagnostics);

}  // namespace muster::output

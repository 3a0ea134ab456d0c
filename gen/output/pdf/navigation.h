// What a PDF offers on a screen: links, bookmarks and boxes to tick.
#pragma once

#include "output/pdf/binding.h"

namespace muster::output {

// Gives the entries that the catalogue needs for them. Each part's links stay within it. In a pack, each part
// has a bookmark above its own.
PdfEntries add_navigation(const Binding& binding, bool is_pack, HaruFile& file);

}  // namespace muster::output

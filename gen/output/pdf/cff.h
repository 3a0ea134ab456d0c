// The one thing that a PDF needs to know about a font of PostScript outlines.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace muster::output {

// A PDF names the glyphs of a CID-keyed font by their CIDs. Gives that of each glyph, or nothing if the CFF
// table is of another kind, whose glyphs go by their own numbers.
std::vector<uint16_t> cids_in(std::string_view cff, size_t glyph_count);

}  // namespace muster::output

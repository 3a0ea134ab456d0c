// The glyphs that a volume's pages use, and the fonts that a file embeds for them.
#pragma once

#include <map>

#include "output/pdf/haru_file.h"
#include "output/pdf/typeface.h"

namespace muster::output {

// Pages call a volume's fonts F0, F1 and so on, in the order in which it first uses them.
struct FontUse {
  std::shared_ptr<const Typeface> typeface;
  std::map<uint32_t, std::string> texts;  // that each glyph stands for, unless a page says otherwise
};
using FontUses = std::vector<FontUse>;

class PdfStore;

// Embeds each typeface once, with the glyphs of all the volumes, and gives each volume's dictionary of fonts.
std::vector<PdfReference> embed_fonts(const std::vector<const FontUses*>& volumes, PdfStore& store,
                                      HaruFile& file);

}  // namespace muster::output

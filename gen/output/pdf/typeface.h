// A font as a PDF needs it. Pages name its glyphs by number, so that the shaper's kerning and ligatures
// survive, and so that a page reads the same in whichever file it is put.
#pragma once

#include <span>

#include "base/memo.h"
#include "output/pdf/objects.h"
#include "page/assets.h"

struct hb_face_t;
struct hb_font_t;

namespace muster::output {

// Some glyphs of a typeface, as the entries of a CID font and of its descriptor.
struct FontSubset {
  std::string name;
  PdfEntries font, descriptor;
};

// Safe to share between threads.
class Typeface {
 public:
  explicit Typeface(page::Font font);

  // A font may have been opened more than once.
  bool is_same_as(const Typeface& other) const;
  // What a page calls the glyph.
  uint16_t code_of(uint32_t glyph) const {
    return static_cast<uint16_t>(glyph < cids_.size() ? cids_[glyph] : glyph);
  }
  // In thousandths of an em.
  int width_of(uint32_t glyph) const;
  // 0 if it has none.
  uint32_t space() const;
  // The glyphs are in order. Throws `output` if the font is damaged.
  std::shared_ptr<const FontSubset> subset(std::span<const uint32_t> glyphs) const;

 private:
  int in_thousandths(double units) const;
  PdfEntries describe() const;
  PdfArray widths_of(std::span<const uint32_t> glyphs) const;
  void embed_outlines(std::span<const uint32_t> glyphs, FontSubset& subset) const;

  page::Font font_;
  std::shared_ptr<hb_font_t> metrics_;
  std::shared_ptr<hb_face_t> outlines_;  // with only the tables that are embedded
  bool is_postscript_ = false;
  std::vector<uint16_t> cids_;
  PdfEntries descriptor_;
  mutable RecentMemo<FontSubset> subsets_;
};

}  // namespace muster::output

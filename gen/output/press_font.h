// A font embedded by glyph number, so that the shaper's kerning and ligatures survive.
#pragma once

#include <map>

#include "output/haru_file.h"
#include "page/page.h"

struct hb_font_t;

namespace muster::output {

class PressFont {
 public:
  explicit PressFont(std::shared_ptr<const page::Font> font);

  // Notes the run's glyphs for embedding, and the text that each stands for.
  void use(const page::GlyphRun& run);
  // Of a glyph that has been used, in thousandths of an em.
  int width_of(uint32_t glyph) const { return glyphs_.at(glyph).width; }
  // With only the glyphs that were used.
  PdfReference embed(HaruFile& file) const;

 private:
  struct UsedGlyph {
    int width = 0;
    std::string text;
  };

  int in_thousandths(double units) const;
  std::string subset_name() const;
  std::string unicode_map() const;
  PdfArray widths() const;
  PdfEntries description(const std::string& name) const;

  std::shared_ptr<const page::Font> font_;
  std::shared_ptr<hb_font_t> metrics_;
  std::map<uint32_t, UsedGlyph> glyphs_;
};

}  // namespace muster::output

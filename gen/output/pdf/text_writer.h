// Runs of glyphs into the operators that show them.
#pragma once

#include "output/pdf/operators.h"
#include "output/pdf/store.h"

namespace muster::output {

// One for all the pages of a volume, since it gathers the glyphs that they use.
class TextWriter {
 public:
  explicit TextWriter(PdfStore& store) : store_(store) {}

  // Begins a text object unless one is open. Colours may be set within it, but nothing else.
  void show(const page::GlyphRun& run, Point offset, int decimals, Operators& out);
  // Ends the text object, if one is open.
  void close(Operators& out);
  // Call it last.
  FontUses take_fonts() { return std::move(uses_); }

 private:
  struct KnownGlyph {
    const std::string* text = nullptr;  // null until the glyph is used
    int width = 0;
    int byte = -1;  // its text, if that is one byte
  };
  struct KnownFont {
    const page::Font* font = nullptr;
    std::vector<KnownGlyph> glyphs;
  };

  void choose_font(const page::GlyphRun& run, Operators& out);
  bool note_cluster(std::string_view text, std::span<const page::Glyph> glyphs);
  bool is_letter_spaced(const page::GlyphRun& run) const;
  void show_glyphs(const page::GlyphRun& run, std::span<const page::Glyph> glyphs, Point offset, int decimals,
                   Operators& out);

  PdfStore& store_;
  FontUses uses_;
  std::vector<KnownFont> fonts_;  // in step with them
  bool is_open_ = false;
  size_t font_ = 0;
  Length size_;
  int64_t line_x_ = 0, line_y_ = 0;  // where the last glyphs began, in units of the last decimal
};

}  // namespace muster::output

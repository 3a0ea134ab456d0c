// Runs of glyphs into the operators that show them.
#pragma once

#include <utility>

#include "output/pdf/operators.h"
#include "output/pdf/store.h"

namespace muster::output {

// One for all the pages of a volume, since it gathers the glyphs that they use.
class TextWriter {
 public:
  explicit TextWriter(PdfStore& store) : store_(store) {}

  // Begins a text object unless one is open. Colours may be set within it, but nothing else. Gives whether
  // any of the run had to be spelt out.
  bool show(const page::GlyphRun& run, Point offset, int decimals, Operators& out);
  // Adds a space to the run that was shown last, if its text object is still open.
  void show_space(Operators& out);
  // Ends the text object, if one is open.
  void close(Operators& out);

  // A page's text depends on the meanings that earlier pages gave to glyphs. This is a digest of them.
  uint64_t state() const { return state_; }
  // Those given since the last call.
  std::vector<GlyphMeaning> take_meanings() { return std::exchange(meanings_, {}); }
  // In place of showing a page that gave them before, from the same state.
  void repeat(const std::vector<GlyphMeaning>& meanings);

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
    std::weak_ptr<const page::Font> owner;
    std::vector<KnownGlyph> glyphs;
  };

  size_t number_of(const std::shared_ptr<const page::Font>& font);
  void give_meaning(size_t font, uint32_t glyph, std::string_view text);
  void choose_font(const page::GlyphRun& run, Operators& out);
  bool note_cluster(const page::GlyphRun& run, std::string_view text, std::span<const page::Glyph> glyphs);
  bool is_letter_spaced(const page::GlyphRun& run) const;
  void show_glyphs(const page::GlyphRun& run, std::span<const page::Glyph> glyphs, Point offset, int decimals,
                   Operators& out);

  PdfStore& store_;
  FontUses uses_;
  std::vector<KnownFont> fonts_;  // in step with them
  uint64_t state_ = 0;
  std::vector<GlyphMeaning> meanings_;
  bool is_open_ = false;
  size_t font_ = 0;
  Length size_;
  int64_t line_x_ = 0, line_y_ = 0;  // where the last glyphs began, in units of the last decimal
};

}  // namespace muster::output

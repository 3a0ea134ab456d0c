#include "output/pdf/text_writer.h"

#include <algorithm>

#include "base/split_mix.h"
#include "output/pdf/clusters.h"

namespace muster::output {
namespace {

// In thousandths of an em. Widths are rounded, and correcting each would double the size of a page.
constexpr int64_t tolerated_drift = 1;
constexpr size_t longest_glyph_text = 64;

int64_t nearest_whole(double value) { return static_cast<int64_t>(value + (value < 0 ? -0.5 : 0.5)); }

// A search for "10 cm" should find it however its space was typed.
std::string_view searchable(std::string_view text) { return text == "\u00A0" ? " " : text; }

}  // namespace

void TextWriter::close(Operators& out) {
  if (is_open_) out.command("ET");
  is_open_ = false;
}

size_t TextWriter::number_of(const std::shared_ptr<const page::Font>& font) {
  const size_t number = std::ranges::find(fonts_, font.get(), &KnownFont::font) - fonts_.begin();
  if (number == fonts_.size()) {
    uses_.push_back({store_.typeface_of(font)});
    fonts_.push_back({font.get(), font});
  }
  return number;
}

void TextWriter::give_meaning(size_t font, uint32_t glyph, std::string_view text) {
  std::vector<KnownGlyph>& known = fonts_[font].glyphs;
  if (glyph >= known.size()) known.resize(glyph + 1);
  const std::string& meaning = uses_[font].texts[glyph] = text;
  known[glyph] = {&meaning, uses_[font].typeface->width_of(glyph),
                  text.size() == 1 ? static_cast<uint8_t>(text[0]) : -1};
  // A sum, so that it is the same in whatever order the glyphs came.
  uint64_t seed = reinterpret_cast<uintptr_t>(fonts_[font].font) ^ std::hash<std::string_view>()(text);
  seed = split_mix(seed) + (uint64_t{font} << 32 | glyph);
  state_ += split_mix(seed);
}

void TextWriter::repeat(const std::vector<GlyphMeaning>& meanings) {
  for (const auto& [font, glyph, text] : meanings) give_meaning(number_of(font.lock()), glyph, text);
}

void TextWriter::choose_font(const page::GlyphRun& run, Operators& out) {
  if (is_open_ && fonts_[font_].font == run.font.get() && size_ == run.size) return;
  font_ = number_of(run.font);
  size_ = run.size;
  // The page is upside down, so the text is turned back up.
  if (!is_open_) {
    out.command("BT 1 0 0 -1 0 0 Tm");
    line_x_ = line_y_ = 0;
  }
  is_open_ = true;
  out.add("/F").fixed(static_cast<int64_t>(font_), 0).number(size_.pt(), 3).command("Tf");
}

// A glyph stands for what it was first used for. Gives whether that says what this cluster is.
bool TextWriter::note_cluster(const page::GlyphRun& run, std::string_view text,
                              std::span<const page::Glyph> glyphs) {
  const std::vector<KnownGlyph>& known = fonts_[font_].glyphs;
  const bool is_simple = glyphs.size() == 1 && !text.empty() && text.size() <= longest_glyph_text;
  for (const page::Glyph& glyph : glyphs) {
    const std::string* meaning = glyph.id < known.size() ? known[glyph.id].text : nullptr;
    if (meaning && !(is_simple && meaning->empty())) continue;
    meanings_.push_back({run.font, glyph.id, std::string(is_simple ? text : "")});
    give_meaning(font_, glyph.id, meanings_.back().text);
  }
  return is_simple && *known[glyphs[0].id].text == text;
}

void TextWriter::show_glyphs(const page::GlyphRun& run, std::span<const page::Glyph> glyphs, Point offset,
                             int decimals, Operators& out) {
  const Typeface& typeface = *uses_[font_].typeface;
  const KnownGlyph* known = fonts_[font_].glyphs.data();
  const double thousandths = 1000 / run.size.pt();
  for (auto glyph = glyphs.begin(); glyph != glyphs.end();) {
    const page::Glyph& first = *glyph;
    const int64_t x = Operators::units_of((run.origin.x + offset.x).pt() + first.x, decimals),
                  y = Operators::units_of((run.origin.y + offset.y).pt() + first.y, decimals);
    out.fixed(x - line_x_, decimals).fixed(line_y_ - y, decimals).add("Td[(");
    line_x_ = x;
    line_y_ = y;
    for (int64_t pen = 0; glyph != glyphs.end() && glyph->y == first.y; ++glyph) {
      const int64_t place = nearest_whole((glyph->x - first.x) * thousandths);
      if (std::abs(place - pen) > tolerated_drift) {
        out.adjust(pen - place);
        pen = place;
      }
      out.code(typeface.code_of(glyph->id));
      pen += known[glyph->id].width;
    }
    out.command(")]TJ");
  }
}

// Viewers take wide gaps between letters for spaces. The first few letters tell.
bool TextWriter::is_letter_spaced(const page::GlyphRun& run) const {
  constexpr size_t sampled = 5;
  constexpr double wide_gap = 50;  // thousandths of an em
  const size_t gaps = std::min(run.glyphs.size() - 1, sampled);
  size_t wide = 0;
  for (size_t n = 0; n < gaps; ++n) {
    const double step = (run.glyphs[n + 1].x - run.glyphs[n].x) * 1000 / run.size.pt();
    wide += step - fonts_[font_].glyphs[run.glyphs[n].id].width > wide_gap ? 1 : 0;
  }
  return wide * 2 > gaps;
}

void TextWriter::show_space(Operators& out) {
  if (!is_open_) return;
  const Typeface& typeface = *uses_[font_].typeface;
  const uint32_t space = typeface.space();
  const std::vector<KnownGlyph>& known = fonts_[font_].glyphs;
  if (space == 0) return;
  if (space >= known.size() || known[space].text == nullptr) {
    meanings_.push_back({fonts_[font_].owner, space, " "});
    give_meaning(font_, space, " ");
  }
  out.add("(").code(typeface.code_of(space));
  out.command(")Tj");
}

bool TextWriter::show(const page::GlyphRun& run, Point offset, int decimals, Operators& out) {
  if (run.glyphs.empty() || run.size <= 0_pt) return false;
  choose_font(run, out);
  // Clusters whose text the font's own map would get wrong, such as a letter with its vowel marks.
  std::vector<std::pair<std::span<const page::Glyph>, std::string_view>> spelt_out;
  const std::vector<KnownGlyph>& known = fonts_[font_].glyphs;
  for_each_cluster(run, [&](std::string_view text, std::span<const page::Glyph> glyphs) {
    const uint32_t id = glyphs[0].id;
    if (glyphs.size() == 1 && text.size() == 1 && id < known.size() &&
        known[id].byte == static_cast<uint8_t>(text[0]))
      return;
    if (!note_cluster(run, searchable(text), glyphs)) spelt_out.emplace_back(glyphs, searchable(text));
  });
  if (run.right_to_left) std::reverse(spelt_out.begin(), spelt_out.end());
  if (!run.right_to_left && is_letter_spaced(run)) spelt_out = {{run.glyphs, run.text}};
  const page::Glyph* next = run.glyphs.data();
  for (const auto& [glyphs, text] : spelt_out) {
    show_glyphs(run, {next, glyphs.data()}, offset, decimals, out);
    out.add("/Span<</ActualText<FEFF").add(utf16_hex(text)).command(">>>BDC");
    show_glyphs(run, glyphs, offset, decimals, out);
    out.command("EMC");
    next = glyphs.data() + glyphs.size();
  }
  show_glyphs(run, {next, run.glyphs.data() + run.glyphs.size()}, offset, decimals, out);
  return !spelt_out.empty();
}

}  // namespace muster::output

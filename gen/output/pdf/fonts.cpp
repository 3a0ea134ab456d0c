#include "output/pdf/fonts.h"

#include <fmt/format.h>

#include <algorithm>

#include "output/pdf/store.h"

namespace muster::output {
namespace {

using GlyphTexts = std::map<uint32_t, std::string_view>;

// A way to read a typeface's glyphs as text. Volumes share one unless they use a glyph for different things.
struct Reading {
  GlyphTexts texts;
  PdfReference font;
};

struct EmbeddedFont {
  const Typeface* typeface = nullptr;
  std::vector<Reading> readings;
};

bool agrees(const Reading& reading, const FontUse& use) {
  return std::ranges::all_of(use.texts, [&](const auto& entry) {
    const auto known = reading.texts.find(entry.first);
    return known == reading.texts.end() || known->second.empty() || entry.second.empty() ||
           known->second == entry.second;
  });
}

// Gives the number of the reading that takes it.
size_t add_use(EmbeddedFont& font, const FontUse& use) {
  auto reading = std::ranges::find_if(font.readings, [&](const Reading& each) { return agrees(each, use); });
  if (reading == font.readings.end()) reading = font.readings.emplace(reading);
  for (const auto& [glyph, text] : use.texts) {
    if (std::string_view& known = reading->texts[glyph]; known.empty()) known = text;
  }
  return reading - font.readings.begin();
}

std::string unicode_map(const GlyphTexts& texts, const Typeface& typeface) {
  size_t left = std::ranges::count_if(texts, [](const auto& entry) { return !entry.second.empty(); });
  std::string map =
      "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
      "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
      "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n"
      "1 begincodespacerange <0000> <FFFF> endcodespacerange\n";
  constexpr size_t most_in_a_block = 100;
  size_t left_in_block = 0;
  for (const auto& [glyph, text] : texts) {
    if (text.empty()) continue;
    if (left_in_block == 0) {
      left_in_block = std::min(left, most_in_a_block);
      left -= left_in_block;
      map += std::to_string(left_in_block) + " beginbfchar\n";
    }
    const uint16_t code = typeface.code_of(glyph);
    const char bytes[] = {static_cast<char>(code >> 8), static_cast<char>(code)};
    map.append("<").append(hex_of({bytes, 2})).append("><").append(utf16_hex(text)).append(">\n");
    if (--left_in_block == 0) map += "endbfchar\n";
  }
  return map + "endcmap CMapName currentdict /CMap defineresource pop end end\n";
}

void embed_font(EmbeddedFont& font, PdfStore& store, HaruFile& file) {
  std::vector<uint32_t> glyphs;
  for (const Reading& reading : font.readings) {
    for (const auto& entry : reading.texts) glyphs.push_back(entry.first);
  }
  std::ranges::sort(glyphs);
  glyphs.erase(std::unique(glyphs.begin(), glyphs.end()), glyphs.end());
  const auto subset = font.typeface->subset(glyphs);
  const PdfReference outlines = file.add_dictionary(subset->font);
  file.extend(outlines, {{"FontDescriptor", file.add_dictionary(subset->descriptor)}});
  for (Reading& reading : font.readings) {
    reading.font =
        file.add_dictionary({{"Type", PdfName{"Font"}},
                             {"Subtype", PdfName{"Type0"}},
                             {"BaseFont", PdfName{subset->name}},
                             {"Encoding", PdfName{"Identity-H"}},
                             {"DescendantFonts", PdfArray{outlines}},
                             {"ToUnicode", store.compress(unicode_map(reading.texts, *font.typeface))}});
  }
}

}  // namespace

std::vector<PdfReference> embed_fonts(const std::vector<const FontUses*>& volumes, PdfStore& store,
                                      HaruFile& file) {
  std::vector<EmbeddedFont> fonts;
  std::vector<std::vector<std::pair<size_t, size_t>>> chosen;  // a font and reading for each use
  for (const FontUses* uses : volumes) {
    chosen.emplace_back();
    for (const FontUse& use : *uses) {
      auto font = std::ranges::find_if(
          fonts, [&](const EmbeddedFont& each) { return each.typeface->is_same_as(*use.typeface); });
      if (font == fonts.end()) font = fonts.insert(font, {use.typeface.get()});
      chosen.back().emplace_back(font - fonts.begin(), add_use(*font, use));
    }
  }
  for (EmbeddedFont& font : fonts) embed_font(font, store, file);
  std::vector<PdfReference> dictionaries;
  for (const auto& choices : chosen) {
    PdfEntries named;
    for (const auto& [font, reading] : choices)
      named.emplace_back(fmt::format("F{}", named.size()), fonts[font].readings[reading].font);
    dictionaries.push_back(file.add_dictionary(named));
  }
  return dictionaries;
}

}  // namespace muster::output

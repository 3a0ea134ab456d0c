#include "output/press_font.h"

#include <fmt/format.h>
#include <hb-ot.h>
#include <hb-subset.h>

#include <cmath>

#include "base/diagnostic.h"
#include "output/clusters.h"

namespace muster::output {
namespace {

// Takes over the blob.
std::string bytes_of(hb_blob_t* blob) {
  unsigned length = 0;
  const char* data = hb_blob_get_data(blob, &length);
  std::string bytes = length > 0 ? std::string(data, length) : std::string();
  hb_blob_destroy(blob);
  return bytes;
}

}  // namespace

PressFont::PressFont(std::shared_ptr<const page::Font> font) : font_(std::move(font)) {
  const std::shared_ptr<hb_blob_t> blob(
      hb_blob_create(font_->bytes.data(), font_->bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr),
      hb_blob_destroy);
  const std::shared_ptr<hb_face_t> face(hb_face_create(blob.get(), font_->index), hb_face_destroy);
  metrics_.reset(hb_font_create(face.get()), hb_font_destroy);
}

int PressFont::in_thousandths(double units) const {
  return static_cast<int>(std::lround(units * 1000 / hb_face_get_upem(hb_font_get_face(metrics_.get()))));
}

void PressFont::use(const page::GlyphRun& run) {
  for_each_cluster(run, [&](std::string_view text, std::span<const page::Glyph> glyphs) {
    for (const page::Glyph& glyph : glyphs) {
      const auto [entry, is_new] = glyphs_.try_emplace(glyph.id);
      UsedGlyph& used = entry->second;
      if (is_new) used.width = in_thousandths(hb_font_get_glyph_h_advance(metrics_.get(), glyph.id));
      // A glyph that once stood alone says more surely what it means than one of several did.
      if (glyphs.size() == 1 ? used.text.empty() || text.size() < used.text.size()
                             : is_new && used.width > 0) {
        used.text = text.substr(0, 64);
      }
    }
  });
}

// Six capitals that depend on which glyphs it has.
std::string PressFont::subset_name() const {
  uint32_t hash = 0;
  for (const auto& entry : glyphs_) hash = hash * 31 + entry.first;
  std::string name;
  for (; name.size() < 6; hash /= 26) name += static_cast<char>('A' + hash % 26);
  return name + "+" + (font_->name.empty() ? "Font" : font_->name);
}

std::string PressFont::unicode_map() const {
  std::vector<std::string> lines;
  for (const auto& [glyph, used] : glyphs_) {
    std::string hex;
    for (const unsigned char byte : utf16_of(used.text)) hex += fmt::format("{:02X}", byte);
    if (!hex.empty()) lines.push_back(fmt::format("<{:04X}> <{}>\n", glyph, hex));
  }
  std::string map =
      "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
      "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
      "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n1 begincodespacerange <0000> <FFFF> "
      "endcodespacerange\n";
  constexpr size_t most_in_a_block = 100;
  for (size_t first = 0; first < lines.size(); first += most_in_a_block) {
    const size_t end = std::min(first + most_in_a_block, lines.size());
    map += fmt::format("{} beginbfchar\n", end - first);
    for (size_t n = first; n < end; ++n) map += lines[n];
    map += "endbfchar\n";
  }
  return map + "endcmap CMapName currentdict /CMap defineresource pop end end\n";
}

// Each run of consecutive glyphs is its first number and a list of widths.
PdfArray PressFont::widths() const {
  PdfArray runs;
  uint32_t next = 0;
  for (const auto& [glyph, used] : glyphs_) {
    if (runs.empty() || glyph != next) {
      runs.emplace_back(static_cast<int>(glyph));
      runs.emplace_back(PdfArray());
    }
    std::get<PdfArray>(runs.back()).emplace_back(used.width);
    next = glyph + 1;
  }
  return runs;
}

PdfEntries PressFont::description(const std::string& name) const {
  const auto metric = [&](hb_ot_metrics_tag_t tag) {
    hb_position_t units = 0;
    hb_ot_metrics_get_position_with_fallback(metrics_.get(), tag, &units);
    return in_thousandths(units);
  };
  int left = 0, bottom = 0, right = 0, top = 0;
  for (const auto& entry : glyphs_) {
    hb_glyph_extents_t box{};
    hb_font_get_glyph_extents(metrics_.get(), entry.first, &box);
    left = std::min(left, in_thousandths(box.x_bearing));
    right = std::max(right, in_thousandths(box.x_bearing + box.width));
    top = std::max(top, in_thousandths(box.y_bearing));
    bottom = std::min(bottom, in_thousandths(box.y_bearing + box.height));
  }
  constexpr int symbolic = 4, usual_stem = 80;
  return {{"Type", PdfName{"FontDescriptor"}},
          {"FontName", PdfName{name}},
          {"Flags", symbolic},
          {"FontBBox", PdfArray{left, bottom, right, top}},
          {"ItalicAngle", static_cast<int>(hb_style_get_value(metrics_.get(), HB_STYLE_TAG_SLANT_ANGLE))},
          {"Ascent", metric(HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER)},
          {"Descent", metric(HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER)},
          {"CapHeight", metric(HB_OT_METRICS_TAG_CAP_HEIGHT)},
          {"StemV", usual_stem}};
}

PdfReference PressFont::embed(HaruFile& file) const {
  const std::shared_ptr<hb_subset_input_t> wanted(hb_subset_input_create_or_fail(), hb_subset_input_destroy);
  for (const auto& entry : glyphs_) hb_set_add(hb_subset_input_glyph_set(wanted.get()), entry.first);
  hb_subset_input_set_flags(wanted.get(), HB_SUBSET_FLAGS_RETAIN_GIDS | HB_SUBSET_FLAGS_NOTDEF_OUTLINE |
                                              HB_SUBSET_FLAGS_NO_HINTING);
  for (const char* table : {"GSUB", "GPOS", "GDEF"}) {
    hb_set_add(hb_subset_input_set(wanted.get(), HB_SUBSET_SETS_DROP_TABLE_TAG),
               hb_tag_from_string(table, 4));
  }
  const std::shared_ptr<hb_face_t> subset(hb_subset_or_fail(hb_font_get_face(metrics_.get()), wanted.get()),
                                          hb_face_destroy);
  if (!subset)
    throw Error(Code::output, {}, fmt::format("the font '{}' cannot be embedded", font_->name),
                "replace its file");

  const std::string name = subset_name(),
                    compact = bytes_of(hb_face_reference_table(subset.get(), HB_TAG('C', 'F', 'F', ' ')));
  PdfEntries descriptor = description(name);
  PdfEntries glyphs = {{"Type", PdfName{"Font"}},
                       {"Subtype", PdfName{compact.empty() ? "CIDFontType2" : "CIDFontType0"}},
                       {"BaseFont", PdfName{name}},
                       {"CIDSystemInfo", PdfEntries{{"Registry", std::string("Adobe")},
                                                    {"Ordering", std::string("Identity")},
                                                    {"Supplement", 0}}},
                       {"W", widths()}};
  if (compact.empty()) {
    const std::string program = bytes_of(hb_face_reference_blob(subset.get()));
    descriptor.emplace_back("FontFile2",
                            file.add_stream(program, {{"Length1", static_cast<int>(program.size())}}));
    glyphs.emplace_back("CIDToGIDMap", PdfName{"Identity"});
  } else {
    descriptor.emplace_back("FontFile3", file.add_stream(compact, {{"Subtype", PdfName{"CIDFontType0C"}}}));
  }
  glyphs.emplace_back("FontDescriptor", file.add_dictionary(descriptor));
  return file.add_dictionary({{"Type", PdfName{"Font"}},
                              {"Subtype", PdfName{"Type0"}},
                              {"BaseFont", PdfName{name}},
                              {"Encoding", PdfName{"Identity-H"}},
                              {"DescendantFonts", PdfArray{file.add_dictionary(glyphs)}},
                              {"ToUnicode", file.add_stream(unicode_map())}});
}

}  // namespace muster::output

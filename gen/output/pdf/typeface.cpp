#include "output/pdf/typeface.h"

#include <fmt/format.h>
#include <hb-ot.h>
#include <hb-subset.h>

#include <algorithm>
#include <cmath>

#include "base/diagnostic.h"
#include "output/pdf/cff.h"

namespace muster::output {
namespace {

using HbFace = std::shared_ptr<hb_face_t>;
using HbBlob = std::shared_ptr<hb_blob_t>;

constexpr size_t most_subset_bytes = 4U << 20;
constexpr hb_tag_t postscript_table = HB_TAG('C', 'F', 'F', ' ');
constexpr hb_tag_t outline_tables[] = {HB_TAG('h', 'e', 'a', 'd'),
                                       HB_TAG('h', 'h', 'e', 'a'),
                                       HB_TAG('m', 'a', 'x', 'p'),
                                       HB_TAG('h', 'm', 't', 'x'),
                                       HB_TAG('l', 'o', 'c', 'a'),
                                       HB_TAG('g', 'l', 'y', 'f'),
                                       postscript_table};

std::string_view view_of(const HbBlob& blob) {
  unsigned length = 0;
  const char* data = hb_blob_get_data(blob.get(), &length);
  return {data, length};
}

HbBlob table_of(const HbFace& face, hb_tag_t tag) {
  return {hb_face_reference_table(face.get(), tag), hb_blob_destroy};
}

HbFace open_face(std::string_view bytes, unsigned index) {
  const HbBlob blob(hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                    hb_blob_destroy);
  return {hb_face_create(blob.get(), index), hb_face_destroy};
}

// The subsetter would spend most of its time on the tables of characters and layout, which a PDF does not
// use.
HbFace outlines_only(const HbFace& whole) {
  const auto table = [](hb_face_t*, hb_tag_t tag, void* source) {
    const bool wanted = std::ranges::count(outline_tables, tag) > 0;
    return wanted ? hb_face_reference_table(static_cast<hb_face_t*>(source), tag) : hb_blob_get_empty();
  };
  const auto release = [](void* source) { hb_face_destroy(static_cast<hb_face_t*>(source)); };
  return {hb_face_create_for_tables(table, hb_face_reference(whole.get()), release), hb_face_destroy};
}

// Six capitals that depend on which glyphs it has.
std::string subset_name(std::span<const uint32_t> glyphs, const std::string& font_name) {
  uint32_t hash = 0;
  for (const uint32_t glyph : glyphs) hash = hash * 31 + glyph;
  std::string name;
  for (; name.size() < 6; hash /= 26) name += static_cast<char>('A' + hash % 26);
  return name + "+" + (font_name.empty() ? "Font" : font_name.substr(0, 100));
}

// Two bytes for each number that a page may use, which give the glyph's number in the subset.
std::string glyph_map(std::span<const uint32_t> glyphs, const hb_map_t* renumbering) {
  std::string map((glyphs.back() + size_t{1}) * 2, '\0');
  for (const size_t glyph : glyphs) {
    const hb_codepoint_t number = hb_map_get(renumbering, glyph);
    map[glyph * 2] = static_cast<char>(number >> 8);
    map[glyph * 2 + 1] = static_cast<char>(number);
  }
  return map;
}

}  // namespace

Typeface::Typeface(page::Font font) : font_(std::move(font)), subsets_(most_subset_bytes) {
  const HbFace whole = open_face(font_.bytes, font_.index);
  const HbBlob postscript = table_of(whole, postscript_table);
  is_postscript_ = !view_of(postscript).empty();
  if (is_postscript_) cids_ = cids_in(view_of(postscript), hb_face_get_glyph_count(whole.get()));
  metrics_.reset(hb_font_create(whole.get()), hb_font_destroy);
  descriptor_ = describe();
  hb_font_make_immutable(metrics_.get());
  outlines_ = outlines_only(whole);
}

bool Typeface::is_same_as(const Typeface& other) const {
  return this == &other || (font_.name == other.font_.name && font_.index == other.font_.index &&
                            font_.bytes == other.font_.bytes);
}

int Typeface::in_thousandths(double units) const {
  return static_cast<int>(std::lround(units * 1000 / hb_face_get_upem(hb_font_get_face(metrics_.get()))));
}

uint32_t Typeface::space() const {
  hb_codepoint_t glyph = 0;
  hb_font_get_nominal_glyph(metrics_.get(), ' ', &glyph);
  return glyph;
}

int Typeface::width_of(uint32_t glyph) const {
  return in_thousandths(hb_font_get_glyph_h_advance(metrics_.get(), glyph));
}

PdfEntries Typeface::describe() const {
  const auto metric = [&](hb_ot_metrics_tag_t tag) {
    hb_position_t units = 0;
    hb_ot_metrics_get_position_with_fallback(metrics_.get(), tag, &units);
    return in_thousandths(units);
  };
  const HbBlob head(hb_face_reference_table(hb_font_get_face(metrics_.get()), HB_TAG('h', 'e', 'a', 'd')),
                    hb_blob_destroy);
  const std::string_view header = view_of(head);
  constexpr size_t bounds_begin = 36, bounds_end = 44;
  PdfArray bounds;
  for (size_t at = bounds_begin; at < bounds_end; at += 2) {
    const auto byte = [&](size_t n) { return n < header.size() ? static_cast<uint8_t>(header[n]) : 0; };
    bounds.emplace_back(in_thousandths(static_cast<int16_t>(byte(at) << 8 | byte(at + 1))));
  }
  constexpr int symbolic = 4, usual_stem = 80;
  return {{"Type", PdfName{"FontDescriptor"}},
          {"Flags", symbolic},
          {"FontBBox", bounds},
          {"ItalicAngle", static_cast<int>(hb_style_get_value(metrics_.get(), HB_STYLE_TAG_SLANT_ANGLE))},
          {"Ascent", metric(HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER)},
          {"Descent", metric(HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER)},
          {"CapHeight", metric(HB_OT_METRICS_TAG_CAP_HEIGHT)},
          {"StemV", usual_stem}};
}

// Each run of consecutive codes is its first and a list of widths.
PdfArray Typeface::widths_of(std::span<const uint32_t> glyphs) const {
  PdfArray runs;
  int next = 0;
  for (const uint32_t glyph : glyphs) {
    const int code = code_of(glyph);
    if (runs.empty() || code != next || code % 4096 == 0) {
      runs.emplace_back(code);
      runs.emplace_back(PdfArray());
    }
    std::get<PdfArray>(runs.back()).emplace_back(width_of(glyph));
    next = code + 1;
  }
  return runs;
}

void Typeface::embed_outlines(std::span<const uint32_t> glyphs, FontSubset& subset) const {
  const std::shared_ptr<hb_subset_input_t> wanted(hb_subset_input_create_or_fail(), hb_subset_input_destroy);
  if (!wanted) throw std::bad_alloc();
  for (const uint32_t glyph : glyphs) hb_set_add(hb_subset_input_glyph_set(wanted.get()), glyph);
  // TrueType glyphs are found through a map, and CID-keyed ones through the font. The rest must not move.
  const bool keeps_numbers = is_postscript_ && cids_.empty();
  hb_subset_input_set_flags(wanted.get(), HB_SUBSET_FLAGS_NOTDEF_OUTLINE | HB_SUBSET_FLAGS_NO_HINTING |
                                              (keeps_numbers ? HB_SUBSET_FLAGS_RETAIN_GIDS : 0));
  const std::shared_ptr<hb_subset_plan_t> plan(hb_subset_plan_create_or_fail(outlines_.get(), wanted.get()),
                                               hb_subset_plan_destroy);
  const HbFace made(plan ? hb_subset_plan_execute_or_fail(plan.get()) : nullptr, hb_face_destroy);
  if (!made)
    throw Error(Code::output, {}, fmt::format("the font '{}' cannot be embedded", font_.name),
                "replace its file");
  if (is_postscript_) {
    subset.descriptor.emplace_back("FontFile3", compressed_stream(view_of(table_of(made, postscript_table)),
                                                                  {{"Subtype", PdfName{"CIDFontType0C"}}}));
    return;
  }
  const HbBlob program(hb_face_reference_blob(made.get()), hb_blob_destroy);
  const std::string_view bytes = view_of(program);
  subset.descriptor.emplace_back("FontFile2",
                                 compressed_stream(bytes, {{"Length1", static_cast<int>(bytes.size())}}));
  subset.font.emplace_back("CIDToGIDMap", compressed_stream(glyph_map(
                                              glyphs, hb_subset_plan_old_to_new_glyph_mapping(plan.get()))));
}

std::shared_ptr<const FontSubset> Typeface::subset(std::span<const uint32_t> glyphs) const {
  const std::string_view key(reinterpret_cast<const char*>(glyphs.data()), glyphs.size_bytes());
  if (auto known = subsets_.find(key)) return known;
  auto subset = std::make_shared<FontSubset>();
  subset->name = subset_name(glyphs, font_.name);
  subset->descriptor = descriptor_;
  subset->descriptor.emplace_back("FontName", PdfName{subset->name});
  subset->font = {{"Type", PdfName{"Font"}},
                  {"Subtype", PdfName{is_postscript_ ? "CIDFontType0" : "CIDFontType2"}},
                  {"BaseFont", PdfName{subset->name}},
                  {"CIDSystemInfo", PdfEntries{{"Registry", std::string("Adobe")},
                                               {"Ordering", std::string("Identity")},
                                               {"Supplement", 0}}},
                  {"W", widths_of(glyphs)}};
  embed_outlines(glyphs, *subset);
  constexpr size_t bytes_to_a_glyph = 250;
  subsets_.keep(key, subset, glyphs.size() * bytes_to_a_glyph);
  return subset;
}

}  // namespace muster::output

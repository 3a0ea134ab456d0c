#include "text/face.h"

#include <hb-ot.h>

#include <algorithm>

#include "base/strings.h"

namespace muster::text {
namespace {

using Blob = std::unique_ptr<hb_blob_t, decltype(&hb_blob_destroy)>;

Blob blob_of(std::string_view bytes) {
  return {hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr),
          hb_blob_destroy};
}

bool has_table(hb_face_t* face, const char* tag) {
  const Blob table(hb_face_reference_table(face, hb_tag_from_string(tag, 4)), hb_blob_destroy);
  return hb_blob_get_length(table.get()) > 0;
}

std::string name_entry(hb_face_t* face, hb_ot_name_id_t id) {
  char name[128];
  unsigned length = sizeof name;
  hb_ot_name_get_utf8(face, id, HB_LANGUAGE_INVALID, &length, name);
  return {name, length};
}

std::string family_key(std::string_view family) {
  std::string key = lower_case(family);
  std::erase_if(key, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return key;
}

}  // namespace

std::unique_ptr<Face> Face::open(std::string_view bytes, unsigned index, std::shared_ptr<const void> owner) {
  const std::unique_ptr<hb_face_t, decltype(&hb_face_destroy)> source(
      hb_face_create(blob_of(bytes).get(), index), hb_face_destroy);
  const auto holds = [&](const char* tag) { return has_table(source.get(), tag); };
  const bool has_outlines = (holds("glyf") && holds("loca")) || holds("CFF ");
  if (!has_outlines || !holds("head") || !holds("hmtx") || hb_face_get_glyph_count(source.get()) == 0)
    return nullptr;

  auto face = std::make_unique<Face>();
  std::string name = name_entry(source.get(), HB_OT_NAME_ID_POSTSCRIPT_NAME);
  std::erase_if(name, [](char c) { return !is_word_character(c) && c != '-'; });
  face->font_ = std::make_shared<const page::Font>(page::Font{name, bytes, index, std::move(owner)});
  face->shaping_font_.reset(hb_font_create(source.get()), hb_font_destroy);
  hb_font_make_immutable(face->shaping_font());
  for (const auto id : {HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY, HB_OT_NAME_ID_FONT_FAMILY}) {
    if (auto family = name_entry(source.get(), id); !family.empty())
      face->families_.push_back(std::move(family));
  }
  if (face->families_.empty()) face->families_.push_back(name);
  face->units_per_em_ = hb_face_get_upem(source.get());
  face->weight_ = static_cast<int>(hb_style_get_value(face->shaping_font(), HB_STYLE_TAG_WEIGHT));
  face->width_ = static_cast<int>(hb_style_get_value(face->shaping_font(), HB_STYLE_TAG_WIDTH));
  face->italic_ = hb_style_get_value(face->shaping_font(), HB_STYLE_TAG_ITALIC) > 0;
  for (char32_t character = ' '; character < 127; ++character)
    face->ascii_[character] = face->has_glyph(character);
  return face;
}

unsigned Face::count_in(std::string_view bytes) { return hb_face_count(blob_of(bytes).get()); }

bool Face::has_glyph(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(shaping_font(), character, &glyph) != 0;
}

bool Face::is_of_family(std::string_view family) const {
  const std::string wanted = family_key(family);
  return std::any_of(families_.begin(), families_.end(),
                     [&](const auto& name) { return family_key(name) == wanted; });
}

// Width counts for most, so that the four faces of a family with many widths all have the same.
int Face::distance(bool bold, bool italic) const {
  return std::abs(width_ - 100) * 1000 + std::abs(weight_ - (bold ? 700 : 400)) +
         (italic == italic_ ? 0 : 350);
}

}  // namespace muster::text

#include "text/shaper.h"

#include <hb.h>

namespace muster::text {

Shaper::Shaper(const FontLibrary& fonts, const Hyphenator& hyphenator, std::string language)
    : fonts_(fonts),
      hyphenator_(hyphenator),
      language_(std::move(language)),
      buffer_(hb_buffer_create(), hb_buffer_destroy) {}

Shaper::Lexicon& Shaper::lexicon_of(const Face& face, ShapingOptions options) {
  auto found = lexicons_.begin();
  while (found != lexicons_.end() && (found->face != &face || found->options != options)) ++found;
  if (found == lexicons_.end()) return lexicons_.emplace_front(Lexicon{&face, options});
  lexicons_.splice(lexicons_.begin(), lexicons_, found);
  return *found;
}

const ShapedWord& Shaper::shape(std::string_view word, const Face& face, ShapingOptions options) {
  Lexicon& lexicon = lexicon_of(face, options);
  const bool is_space = word.size() == 1 && word[0] == ' ';
  if (is_space && lexicon.space) return *lexicon.space;
  auto found = lexicon.words.find(word);
  if (found == lexicon.words.end()) {
    found = lexicon.words.emplace(word, shape_afresh(word, face, options)).first;
    ++words_known_;
  }
  if (is_space) lexicon.space = &found->second;
  return found->second;
}

ShapedWord Shaper::shape_afresh(std::string_view word, const Face& face, ShapingOptions options) {
  hb_buffer_t* buffer = buffer_.get();
  hb_buffer_clear_contents(buffer);
  hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
  hb_buffer_add_utf8(buffer, word.data(), static_cast<int>(word.size()), 0, -1);
  hb_buffer_set_direction(buffer, options.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_language(buffer, hb_language_from_string(language_.empty() ? "en" : language_.c_str(), -1));
  hb_buffer_guess_segment_properties(buffer);
  const auto feature = [](hb_tag_t tag, bool on) {
    return hb_feature_t{tag, on ? 1U : 0U, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
  };
  // Always lining figures: an old-style 1 is easily read as a capital I.
  const hb_feature_t features[] = {feature(HB_TAG('l', 'n', 'u', 'm'), true),
                                   feature(HB_TAG('t', 'n', 'u', 'm'), options.tabular),
                                   feature(HB_TAG('l', 'i', 'g', 'a'), options.ligatures)};
  hb_shape(face.shaping_font(), buffer, features, std::size(features));

  unsigned count = 0;
  const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, &count);
  const auto ems = [&](hb_position_t units) { return static_cast<float>(units / face.units_per_em()); };
  ShapedWord shaped;
  shaped.glyphs.reserve(count);
  for (unsigned n = 0; n < count; ++n) {
    shaped.glyphs.push_back({glyphs[n].codepoint, glyphs[n].cluster, ems(places[n].x_advance),
                             ems(places[n].x_offset), ems(-places[n].y_offset)});
    shaped.width += shaped.glyphs.back().advance;
  }
  return shaped;
}

const std::vector<uint32_t>& Shaper::hyphens_in(std::string_view word) {
  if (const auto found = hyphens_.find(word); found != hyphens_.end()) return found->second;
  ++words_known_;
  return hyphens_.emplace(word, hyphenator_.points_in(word, language_)).first->second;
}

const Face* Shaper::face_with(char32_t character, bool bold) {
  const auto [entry, is_new] = fallbacks_.try_emplace({character, bold});
  if (is_new) entry->second = fonts_.face_with(character, bold);
  return entry->second;
}

}  // namespace muster::text

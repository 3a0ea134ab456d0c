// Words into glyphs. A word is shaped once and then serves at every size.
#pragma once

#include <list>
#include <unordered_map>

#include "text/fonts.h"
#include "text/hyphenation.h"

struct hb_buffer_t;

namespace muster::text {

// Lengths are in ems.
struct ShapedGlyph {
  uint32_t id = 0;
  uint32_t cluster = 0;
  float advance = 0, x_offset = 0, y_offset = 0;
};

struct ShapedWord {
  std::vector<ShapedGlyph> glyphs;  // from left to right
  double width = 0;
};

struct ShapingOptions {
  bool right_to_left = false;
  bool tabular = false;  // figures of equal width
  bool ligatures = true;

  bool operator==(const ShapingOptions&) const = default;
};

// Each thread needs its own.
class Shaper {
 public:
  Shaper(const FontLibrary& fonts, const Hyphenator& hyphenator, std::string language);

  // The result lasts as long as the shaper.
  const ShapedWord& shape(std::string_view word, const Face& face, ShapingOptions options);
  const std::vector<uint32_t>& hyphens_in(std::string_view word);
  const Face* face_with(char32_t character, bool bold);
  const std::string& language() const { return language_; }
  size_t words_known() const { return words_known_; }

 private:
  struct Hash {
    using is_transparent = void;
    size_t operator()(std::string_view word) const { return std::hash<std::string_view>()(word); }
  };
  template <typename Value>
  using ByWord = std::unordered_map<std::string, Value, Hash, std::equal_to<>>;

  // The words of one face with one set of options.
  struct Lexicon {
    const Face* face = nullptr;
    ShapingOptions options;
    ByWord<ShapedWord> words;
    const ShapedWord* space = nullptr;  // which is every other word
  };

  Lexicon& lexicon_of(const Face& face, ShapingOptions options);
  ShapedWord shape_afresh(std::string_view word, const Face& face, ShapingOptions options);

  const FontLibrary& fonts_;
  const Hyphenator& hyphenator_;
  std::string language_;
  std::shared_ptr<hb_buffer_t> buffer_;
  std::list<Lexicon> lexicons_;  // the last used first
  size_t words_known_ = 0;
  ByWord<std::vector<uint32_t>> hyphens_;
  std::map<std::pair<char32_t, bool>, const Face*> fallbacks_;
};

}  // namespace muster::text

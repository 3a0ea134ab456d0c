// A paragraph cut into shaped words, spaces and objects, in reading order.
#pragma once

#include "page/page.h"
#include "text/shaper.h"

namespace muster::text {

// Something drawn within a line. Its items are placed from its left end on the baseline.
struct InlineObject {
  Length width, ascent, descent;
  page::Items items;
};

// Text of one appearance, or one object.
struct Stretch {
  std::string text;
  const Face* face = nullptr;
  const Face* spare_face = nullptr;  // tried first for characters that `face` lacks
  Length size;
  page::Colour colour;
  Length letter_spacing, rise;
  bool bold = false;  // which weight to look for in other fonts
  bool tabular = false;
  std::string link;
  std::shared_ptr<const InlineObject> object;
  const Span* span = nullptr;  // for findings
  page::SourceId source = 0;
  std::vector<std::string> anchors;
};

// Text of one face and direction, with no place inside it where a line may break without a hyphen.
struct Fragment {
  enum class Kind : uint8_t { word, space, object, line_break };

  Kind kind = Kind::word;
  bool may_break_before = false;
  uint8_t level = 0;  // of bidirectional embedding: odd runs right to left
  uint32_t stretch = 0;
  uint32_t begin = 0, end = 0;  // in the paragraph's text
  const Face* face = nullptr;
  const ShapedWord* shape = nullptr;
  Length width;
};

struct Fragments {
  std::vector<Stretch> stretches;
  std::string text;
  std::vector<uint32_t> soft_hyphens;  // where the author allowed a hyphen; they are not in `text`
  std::vector<Fragment> list;
  bool right_to_left = false;

  std::string_view text_of(const Fragment& fragment) const {
    return std::string_view(text).substr(fragment.begin, fragment.end - fragment.begin);
  }
};

// Warns of each character that no font has. The paragraph runs in the direction of its first letter, and
// `right_to_left` decides if it has none.
Fragments cut_into_fragments(std::vector<Stretch> stretches, bool right_to_left, Shaper& shaper,
                             Diagnostics& diagnostics);
// The space added after each glyph. Right-to-left letters get none, since many of them join.
Length spacing_in(const Fragment& fragment, const Stretch& stretch);
// Sets the shape and width of a word or space, with these characters.
void shape_fragment(Fragment& fragment, std::string_view characters, const Stretch& stretch, Shaper& shaper);

}  // namespace muster::text

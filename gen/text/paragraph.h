// A paragraph that has been shaped, and can be measured and set at any width.
#pragma once

#include "text/line_breaks.h"

namespace muster::text {

struct Line {
  page::Items items;  // placed from the line's left end on the baseline
  Length width;
  Length ascent, descent;    // of its objects
  bool splits_word = false;  // it ends without a hyphen inside a word that was too long for it
};

class Paragraph {
 public:
  Paragraph(std::vector<Stretch> stretches, bool right_to_left, Shaper& shaper, Diagnostics& diagnostics);

  Length longest_word() const { return longest_word_; }
  // With no line breaks but the author's.
  Length natural_width() const { return natural_width_; }
  bool right_to_left() const { return fragments_.right_to_left; }

  std::vector<Line> lines(Length width, Fill fill) const;

 private:
  Fragments fragments_;
  Shaper* shaper_;
  Length longest_word_, natural_width_;
};

}  // namespace muster::text

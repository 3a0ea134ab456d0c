// Chooses a paragraph's line breaks all at once, so that no line is spoilt for the sake of the one before.
#pragma once

#include "text/fragments.h"

namespace muster::text {

// How lines are to be filled. Balanced lines are ragged ones whose last line counts too, for centred text.
enum class Fill { ragged, balanced, justified };

// The next line starts `offset` bytes into fragment number `fragment`.
struct LineBreak {
  enum class Kind : uint8_t { between_words, hyphen, split_word, forced };

  uint32_t fragment = 0;
  uint32_t offset = 0;
  Kind kind = Kind::between_words;
};

// One for each line; the last is the paragraph's end, which counts as forced. A word wider than the line is
// hyphenated, or failing that split anywhere.
std::vector<LineBreak> choose_line_breaks(const Fragments& fragments, Length width, Fill fill,
                                          Shaper& shaper);

}  // namespace muster::text

// Text into lines, in the style of its setting.
#pragma once

#include "layout/setting.h"
#include "text/paragraph.h"

namespace muster::layout {

text::Paragraph shape_text(const doc::Text& text, const Setting& setting);
Widths widths_of(const text::Paragraph& paragraph, const Setting& setting);
// One slice for each line. Neither the first line nor the last is left alone in a column.
Slices set_lines(const text::Paragraph& paragraph, const Setting& setting);
// Shapes and sets it, with no space around. Empty text gives nothing.
Slices set_text(const doc::Text& text, const Setting& setting);

// Text that is only as wide as it needs to be.
struct Phrase {
  Slice slice;
  Length width;
};
// It wraps only if it is wider than the setting.
Phrase set_phrase(const doc::Text& text, const Setting& setting);
// For a margin: it shrinks to fit one line, and has its end left off if even that is not enough.
Phrase set_one_line(const doc::Text& text, Setting setting);

}  // namespace muster::layout

// Text within a line, and drawings, as HTML.
#pragma once

#include "html/markup.h"

namespace muster::html {

// `ground` is what it stands on, so that its own colours can be kept readable.
void write_text(Markup& out, const doc::Text& text, doc::Colour ground);

// An <svg> that is named by `description` and the words in it. With neither it is hidden from screen readers,
// unless it has an `otherwise`.
void write_drawing(Markup& out, const doc::Drawing& drawing, const std::string& description,
                   const std::string& style, const std::string& otherwise = {});
// The picture at that width.
doc::Drawing drawing_of(const page::Asset& picture, Size natural, Length width, const Span& span);

}  // namespace muster::html

// Text within a line.
#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "page/assets.h"
#include "theme/theme.h"

namespace muster::doc {

using page::Colour;
using theme::Align;
using theme::VerticalAlign;

struct Drawing;

// Its sizes are in ems.
struct InlinePicture {
  page::Asset file;
  double width = 0;  // if 0, it has its natural size, or less to be no taller than:
  double max_height = 0;
};

struct Run {
  enum class Kind {
    words,        // a "\n" among them breaks the line
    page_number,  // of the anchor that `text` names
    reference,    // to that anchor, which each target words in its own way: on paper, " (page 3)"
    die,          // a die that shows `text`: pips on a d6, otherwise the number in the die's outline
    icon,         // the icon that `text` names
    drawing,      // `drawing` at its own size, centred on the line, such as a legend's swatch
    picture,      // `picture`, centred on the line
  };

  std::string text;
  Kind kind = Kind::words;
  bool bold = false, italic = false, code = false, superscript = false;
  std::optional<Colour> colour;
  std::string link;      // "#anchor", or a URL; a link to an anchor that the document lacks is plain text
  bool is_term = false;  // its link leads to what it means, which a screen can show in place
  int sides = 6;         // of a die
  std::shared_ptr<const Drawing> drawing;
  std::shared_ptr<const InlinePicture> picture;
  Span span;
  std::vector<std::string> anchors;  // that stand where it starts. A reference's is that of its label
};

// Strings and runs convert to it, and + joins them: "Move " + bold("10″").
struct Text {
  Text() = default;
  Text(const char* words) : Text(std::string(words)) {}
  Text(std::string words, Span span = {});
  Text(Run run) { runs.push_back(std::move(run)); }

  bool empty() const { return runs.empty(); }
  Text& operator+=(Text more);

  std::vector<Run> runs;
};

Text operator+(Text first, Text second);
Text bold(Text text);
Text italic(Text text);
Text superscript(Text text);
Text coloured(Text text, Colour colour);
Text linked(Text text, const std::string& target);
// The name of something that the anchor explains. On paper it is plain text.
Text term(Text name, const std::string& anchor);
Text line_break();
Text page_number_of(std::string anchor);
// The label as a link to the anchor, followed by a reference to it. Given `here`, a new anchor for the label,
// paper leaves out a reference to its own page.
Text referring_to(Text label, const std::string& anchor, const std::string& here = {});
Text die_face(int face, int sides = 6);
Text icon(std::string name, Span span = {});
Text inline_drawing(Drawing drawing);

// The words and die faces alone.
std::string plain_text(const Text& text);
// The first place that any of its runs has.
Span span_of(const Text& text);

}  // namespace muster::doc

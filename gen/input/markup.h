// Prose as a tree: CommonMark with pipe tables, and {{ placeholders }}.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/source.h"

namespace muster::input {

struct Markup {
  enum class Kind {
    // Blocks
    document,
    paragraph,
    heading,
    quote,
    bullets,
    numbered,
    item,
    rule,
    code_block,
    table,
    row,
    cell,
    // Inline
    text,
    code,
    line_break,
    emphasis,
    strong,
    link,
    image,
    placeholder,
  };
  enum class Align { none, left, centre, right };

  Kind kind = Kind::document;
  SourceText source;  // text or code; a link's or image's target; what a placeholder's braces hold
  int number = 0;     // a heading's level, a list's first number, or an image's per cent of its column
  Align align = Align::none;
  std::vector<Markup> children;  // a table's first row is its header; an item holds blocks

  bool empty() const { return children.empty(); }
  // Visits this node and all beneath it, in reading order.
  void walk(const std::function<void(const Markup&)>& visit) const;
};

// HTML is not markup here, and prints as typed. Throws `syntax` or `limit`.
Markup parse_markdown(const SourceText& source);
// For titles and labels: one paragraph in which only placeholders are special.
Markup parse_plain(const SourceText& source);

}  // namespace muster::input

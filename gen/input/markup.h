// Prose as a tree: CommonMark with pipe tables, and {{ placeholders }}.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/diagnostic.h"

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
    page_break,
    // Inline
    text,
    code,
    line_break,
    emphasis,
    strong,
    superscript,
    anchor,
    link,
    image,
    placeholder,
  };
  enum class Align { none, left, centre, right };
  // How far a picture spreads: across the columns, to the sides of the page, or over a page of its own.
  enum class Reach : uint8_t { column, wide, edge, page };

  Kind kind = Kind::document;
  SourceText source;  // text or code; a link's or image's target; an anchor's name; a placeholder's steps
  int number = 0;     // a heading's level, a list's first number, or an image's per cent of its column
  Align align = Align::none;
  std::vector<Markup> children;  // a table's first row is its header; an item holds blocks
  bool is_html = false;
  Reach reach = Reach::column;

  bool empty() const { return children.empty(); }
  // Visits this node and all beneath it, in reading order.
  void walk(const std::function<void(const Markup&)>& visit) const;
};

enum class Dialect {
  document,  // a file, or a string in TOML
  cell,      // as a spreadsheet shows it: its line breaks stay, and so do signs that only look like marks
};

// Warns of what other tools would print otherwise. Throws `syntax` or `limit`.
Markup parse_markdown(const SourceText& source, Dialect dialect, Diagnostics& warnings);
// For titles and labels: one paragraph in which only placeholders are special.
Markup parse_plain(const SourceText& source);

struct Extent {
  size_t begin;
  size_t end;
};

// With their braces.
std::vector<Extent> find_placeholders(std::string_view text);
// The names after `audience:` in a file's front matter, or nothing.
SourceText front_matter_audience(const SourceText& file);
// "my%20map.png" is "my map.png".
std::string percent_decoded(std::string_view address);

}  // namespace muster::input

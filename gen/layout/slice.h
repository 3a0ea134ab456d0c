// Content that has been set to a width, in horizontal strips that cannot be split.
#pragma once

#include <functional>

#include "base/diagnostic.h"
#include "page/page.h"

namespace muster::layout {

// A line of text, a table row or a whole panel. Its items are placed from its top left corner.
struct Slice {
  page::Items items;
  Length height;
  Length baseline;                  // of its first line of text, if it starts with one
  Length space_above, space_below;  // between two slices, the larger of the two applies
  bool keep_with_next = false;
  bool prefers_next = false;  // it is kept with the next unless that leaves a large hole
  bool wide = false;          // it spans the page's columns
  bool ends_page = false;
  std::shared_ptr<const Slice> header;  // repeated above it if it starts a column
  // Makes it again to a smaller height, if it is a figure that can be.
  std::function<Slice(Length height, Diagnostics& diagnostics)> refit;
  page::SourceId source = 0;
  std::shared_ptr<const page::Items> plate;  // a whole page, to go beside the one that this falls on
};
using Slices = std::vector<Slice>;

inline Length gap_between(const Slice& upper, const Slice& lower) {
  return std::max(upper.space_below, lower.space_above);
}
// Without the space above the first and below the last.
Length height_of(const Slices& slices);
// All of them as one.
Slice stacked(Slices slices);
void append(Slices& to, Slices more);
// Asks that no column ends between them.
void keep_together(Slices& slices);
// Gives them at least this much space above the first and below the last.
void space_around(Slices& slices, Length above, Length below);

page::Shape filled(const Rect& box, page::Colour colour);
page::Shape horizontal_rule(Point from, Length width, page::Colour colour, Length thickness);

}  // namespace muster::layout

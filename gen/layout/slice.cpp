#include "layout/slice.h"

namespace muster::layout {

Length height_of(const Slices& slices) {
  Length height;
  for (size_t n = 0; n < slices.size(); ++n)
    height += slices[n].height + (n > 0 ? gap_between(slices[n - 1], slices[n]) : 0_pt);
  return height;
}

Slice stacked(Slices slices) {
  if (slices.empty()) return {};
  Slice whole{.baseline = slices.front().baseline,
              .space_above = slices.front().space_above,
              .space_below = slices.back().space_below};
  for (size_t n = 0; n < slices.size(); ++n) {
    if (n > 0) whole.height += gap_between(slices[n - 1], slices[n]);
    page::append_moved(whole.items, std::move(slices[n].items), {{}, whole.height});
    whole.height += slices[n].height;
  }
  return whole;
}

void append(Slices& to, Slices more) {
  if (to.empty()) {
    to = std::move(more);
  } else {
    to.insert(to.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
  }
}

void keep_together(Slices& slices) {
  for (size_t n = 0; n + 1 < slices.size(); ++n) slices[n].keep_with_next = true;
}

void space_around(Slices& slices, Length above, Length below) {
  if (slices.empty()) return;
  slices.front().space_above = std::max(slices.front().space_above, above);
  slices.back().space_below = std::max(slices.back().space_below, below);
}

page::Shape filled(const Rect& box, page::Colour colour) {
  return {.path = page::Path::rectangle(box), .fill = colour};
}

page::Shape horizontal_rule(Point from, Length width, page::Colour colour, Length thickness) {
  return {.path = page::Path::line(from, {from.x + width, from.y}),
          .stroke = page::Stroke{colour, thickness}};
}

}  // namespace muster::layout

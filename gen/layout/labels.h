// Places a drawing's labels clear of one another.
#pragma once

#include <array>
#include <functional>

#include "doc/drawing.h"

namespace muster::layout {

// From the top left corner of lettering of this size to where the placement puts it.
page::Transform transform_for(const doc::Placement& place, Size size);

class LabelPlacer {
 public:
  struct Choice {
    doc::Placement place;
    page::Path leader;  // back to where it belongs, if it had to go far
  };

  explicit LabelPlacer(const Rect& frame);

  // Keeps labels off a box.
  void block(const Rect& box, const page::Transform& transform);
  // Chooses a place and blocks it. Where nothing near is clear, it takes the least crowded.
  std::optional<Choice> place(const doc::Label& label, Size size);
  // Whether anything that is blocked touches this box.
  bool covers(const Rect& box) const;

 private:
  using Corners = std::array<Point, 4>;

  // How many things it touches, counted no further than `enough`.
  size_t crowding(const doc::Placement& place, Size size, size_t enough) const;
  size_t touching(const Rect& box, const page::Transform& transform, size_t enough) const;
  std::vector<size_t> cells_under(const Rect& box) const;
  doc::Placement within_frame(doc::Placement place, Size size) const;
  Choice search_around(const doc::Placement& wanted, Size size) const;

  Rect frame_;
  std::vector<Corners> blocked_;
  std::vector<std::vector<size_t>> cells_;  // a coarse grid over the frame, of what is blocked in each square
};

}  // namespace muster::layout

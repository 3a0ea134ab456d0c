// The ground that a base or a counter covers, from whose edge distances are measured.
#pragma once

#include "aids/map/geometry.h"

namespace muster::aids {

struct Footprint {
  Points core;   // one point, or a rectangle's corners, clockwise
  Length reach;  // beyond the core

  static Footprint rectangle(Point centre, Size size, double degrees);

  Point centre() const { return bounds_of(core).centre(); }
  Rect bounds() const { return bounds_of(core).inset(-reach); }
  Footprint grown(Length by) const { return {core, reach + by}; }
  Footprint transformed(const page::Transform& transform) const;
  Points outline() const;
  // Where a line from its centre comes out, at so many degrees clockwise from the x axis.
  Point edge_towards(double degrees) const;
};

// The ends of the shortest line between two.
std::pair<Point, Point> span_between(const Footprint& from, const Footprint& to);
// Where the centre of `moved` must be, in that direction from `fixed`, to leave this gap between them.
Point centre_apart(const Footprint& fixed, const Footprint& moved, double degrees, Length gap);

}  // namespace muster::aids

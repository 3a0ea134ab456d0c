// The shortest ways across a grid, which keep as near to a straight line as they can.
#pragma once

#include <functional>

#include "game/surface.h"

namespace muster::game {

// From neighbour to neighbour, without the first.
std::vector<Cell> cells_between(const Grid& grid, Cell from, Cell to);

struct EdgeRoute {
  std::vector<Hexside> hexsides;
  std::vector<MapPoint> corners;  // one more than those
};
// Along edges, through all of these in order. `on_step` is told of each, and may throw.
EdgeRoute route_along(const Surface& surface, const std::vector<Hexside>& given,
                      const std::function<void()>& on_step);

}  // namespace muster::game

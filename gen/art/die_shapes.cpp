#include "art/die_shapes.h"

#include <algorithm>
#include <array>
#include <map>

namespace muster::art {
namespace {

// In hundredths of its width and height.
struct DieDesign {
  std::vector<std::array<double, 2>> corners;
  double middle = 50;
  double room = 70;   // across, for the number
  double facets = 0;  // how far a line runs in from each corner
  double width = 100;
};

const DieDesign& die_design(int sides) {
  static const DieDesign lozenge = {{{0, 50}, {24, 6}, {76, 6}, {100, 50}, {76, 94}, {24, 94}}};
  static const std::map<int, DieDesign> solids = {
      {4, {{{50, 0}, {100, 92}, {0, 92}}, 61, 42, 0, 106}},
      {6, {{{6, 6}, {94, 6}, {94, 94}, {6, 94}}}},
      {8, {{{50, 0}, {100, 50}, {50, 100}, {0, 50}}, 50, 52, 28}},
      {10, {{{50, -4}, {100, 72}, {50, 102}, {0, 72}}, 59, 52, 0, 104}},
      {12, {{{50, 0}, {100, 38}, {81, 97}, {19, 97}, {0, 38}}, 54, 64, 0, 102}},
      {20, {{{50, 0}, {100, 25}, {100, 75}, {50, 100}, {0, 75}, {0, 25}}, 50, 72, 24, 92}},
  };
  const auto found = solids.find(sides);
  return found == solids.end() ? lozenge : found->second;
}

}  // namespace

DieShape die_shape(int sides, Length height, Length number_width) {
  const DieDesign& design = die_design(sides);
  const Size size{std::max(height * design.width * 0.0116, number_width * 100 / design.room), height * 1.13};
  DieShape shape{.size = size, .middle = {size.width / 2, size.height * design.middle / 100}};
  std::vector<Point> corners;
  for (const auto& [x, y] : design.corners) {
    corners.push_back({size.width * x / 100, size.height * y / 100});
    if (design.facets > 0)
      shape.facets.append(page::Path::line(
          corners.back(), corners.back() + (shape.middle - corners.back()) * (design.facets / 100)));
  }
  shape.outline = page::Path::polygon(corners);
  return shape;
}

}  // namespace muster::art

// The drawings behind the built-in icons.
#pragma once

#include <span>
#include <string_view>

#include "page/path.h"

namespace muster::art {

// Thinner lines than this break up on a laser printer.
inline constexpr Length thinnest_icon_line = 0.45_pt;

// Each layer is a path on a grid 100 square, in these commands: M x y, L x y …, C x1 y1 x2 y2 x y …, Z,
// O x y radius (a circle) and R x y width height radius (a rectangle).
struct IconDesign {
  std::string_view name;
  std::string_view outline;  // stroked, around the ground
  std::string_view lines;    // stroked
  std::string_view solid;    // filled; an outline inside another is a hole
  double line_width = 6;
};

std::span<const IconDesign> icon_designs();
page::Path parse_outline(std::string_view commands);

}  // namespace muster::art

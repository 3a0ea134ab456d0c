#include "doc/patterns.h"

#include <algorithm>
#include <cmath>

namespace muster::doc {
namespace {

using Pattern = theme::Part::Pattern;

Path ray_pattern(const Rect& box) {
  constexpr int rays = 18;
  const Point centre = box.centre(), tip = centre + Point{box.width + box.height, 0_pt};
  Path path;
  for (int ray = 0; ray < rays; ++ray) {
    const auto edge = [&](double side) {
      return Transform::turn(360.0 * (ray + side) / rays, centre).apply(tip);
    };
    path.append(Path::polygon(std::vector<Point>{centre, edge(-0.25), edge(0.25)}));
  }
  return path;
}

// A star of four points, with hollow sides.
Path sparkle(Point at, Length reach) {
  Path path;
  path.move_to(at + Point{reach, 0_pt});
  for (const Point tip : {Point{0_pt, reach}, Point{-reach, 0_pt}, Point{0_pt, -reach}, Point{reach, 0_pt}}) {
    const Point last = path.points().back() - at;
    path.curve_to(at + last * 0.25, at + tip * 0.25, at + tip);
  }
  return path.close();
}

}  // namespace

Marks draw_pattern(Pattern pattern, const Rect& box, Length pitch, Colour colour) {
  constexpr double most_across = 60;
  if (pattern == Pattern::rays) return {Shape{ray_pattern(box), colour}};
  pitch = std::max({pitch, std::max(box.width, box.height) / most_across, 1_pt});
  const int columns = static_cast<int>(std::ceil(box.width / pitch / 2)),
            rows = static_cast<int>(std::ceil(box.height / pitch / 2));
  const Point centre = box.centre(), half = Point{pitch, pitch} * 0.5;
  Path solids, lines;
  for (int row = -rows; row <= rows; ++row) {
    for (int column = -columns; column <= columns; ++column) {
      const Point at = centre + Point{pitch * column, pitch * row};
      if (pattern == Pattern::dots)
        solids.append(Path::circle(at, pitch * 0.11)).append(Path::circle(at + half, pitch * 0.11));
      if (pattern == Pattern::lattice)
        solids.append(sparkle(at + Point{half.x, 0_pt}, pitch * 0.2))
            .append(sparkle(at + Point{0_pt, half.y}, pitch * 0.09));
    }
  }
  const Length reach = pitch * (rows + 1);
  for (int step = -rows - columns - 1; step <= rows + columns + 1 && pattern != Pattern::dots; ++step) {
    const Point at = centre + Point{pitch * step, 0_pt};
    lines.append(Path::line(at + Point{-reach, reach}, at + Point{reach, -reach}));
    if (pattern == Pattern::lattice)
      lines.append(Path::line(at - Point{reach, reach}, at + Point{reach, reach}));
  }
  Marks marks;
  if (!solids.empty()) marks.emplace_back(Shape{std::move(solids), colour});
  if (!lines.empty())
    marks.emplace_back(Shape{.path = std::move(lines),
                             .stroke = Stroke{colour, pitch * (pattern == Pattern::stripes ? 0.25 : 0.045)}});
  return marks;
}

}  // namespace muster::doc

#include "aids/diagram/footprint.h"

#include <algorithm>

namespace muster::aids {
namespace {

Point nearest_of_core(const Footprint& footprint, Point point) {
  Points ring = footprint.core;
  ring.push_back(ring.front());
  return nearest_on(ring, point).at;
}

// Between parallel edges there are many shortest lines, and the middle one is taken.
std::pair<Point, Point> span_between_cores(const Footprint& from, const Footprint& to) {
  std::vector<std::pair<Point, Point>> spans;
  for (const Point corner : from.core) spans.emplace_back(corner, nearest_of_core(to, corner));
  for (const Point corner : to.core) spans.emplace_back(nearest_of_core(from, corner), corner);
  const auto length = [](const std::pair<Point, Point>& span) {
    return distance_between(span.first, span.second);
  };
  const Length least = length(std::ranges::min(spans, {}, length));
  std::erase_if(spans, [&](const auto& span) { return length(span) > least * (1 + 1e-9); });
  std::pair<Point, Point> middle;
  const double share = 1.0 / static_cast<double>(spans.size());
  for (const auto& [start, end] : spans) middle = {middle.first + start * share, middle.second + end * share};
  return middle;
}

}  // namespace

Footprint Footprint::rectangle(Point centre, Size size, double degrees) {
  const Length x = size.width / 2, y = size.height / 2;
  return Footprint{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}}.transformed(
      page::Transform::turn(degrees).then(page::Transform::move(centre)));
}

Footprint Footprint::transformed(const page::Transform& transform) const {
  Footprint moved{core, reach * transform.magnification()};
  for (Point& corner : moved.core) corner = transform.apply(corner);
  return moved;
}

Points Footprint::outline() const {
  constexpr int steps_in_a_circle = 96;
  if (reach == 0_pt) return core;
  const size_t count = core.size(), steps = steps_in_a_circle / count;
  Points points;
  for (size_t corner = 0; corner < count; ++corner) {
    const double start = degrees_along(core[(corner + count - 1) % count], core[corner]) - 90;
    for (size_t step = 0; step <= steps; ++step)
      points.push_back(core[corner] + step_along(start + 360.0 * step / steps_in_a_circle, reach));
  }
  return points;
}

Point Footprint::edge_towards(double degrees) const {
  return centre_apart({core}, {{Point()}}, degrees, reach);
}

std::pair<Point, Point> span_between(const Footprint& from, const Footprint& to) {
  const auto [start, end] = span_between_cores(from, to);
  const Length apart = distance_between(start, end);
  if (apart <= from.reach + to.reach) return {(start + end) * 0.5, (start + end) * 0.5};
  return {start + (end - start) * (from.reach / apart), end - (end - start) * (to.reach / apart)};
}

// It comes in from far away, each time by no more than the gap has to spare, so the two never overlap.
Point centre_apart(const Footprint& fixed, const Footprint& moved, double degrees, Length gap) {
  constexpr int most_steps = 400;
  const Rect one = fixed.bounds(), other = moved.bounds();
  const Length far = one.width + one.height + other.width + other.height + gap;
  Point centre = fixed.centre() + step_along(degrees, far);
  for (int step = 0; step < most_steps; ++step) {
    const auto [start, end] =
        span_between(fixed, moved.transformed(page::Transform::move(centre - moved.centre())));
    const Length spare = distance_between(start, end) - gap;
    if (spare <= far * 1e-12) break;
    centre = centre - step_along(degrees, spare);
  }
  return centre;
}

}  // namespace muster::aids

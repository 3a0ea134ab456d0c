// Curves through a few points, as a draughtsman would draw them.
#pragma once

#include <vector>

#include "page/path.h"

namespace muster::aids {

using Points = std::vector<Point>;

Length distance_between(Point a, Point b);
// Clockwise from the x axis.
double degrees_along(Point from, Point to);
inline Point step_along(double degrees, Length distance) {
  return page::Transform::turn(degrees).apply(Point{distance, 0_pt});
}

page::Path smooth_path(const Points& points, bool closed);
// The same curve as many short straight lines, of which at least so many lie between two points.
Points smooth_points(const Points& points, bool closed, int least_steps = 2);

Rect bounds_of(const Points& points);
Length length_of(const Points& line);
bool encloses(const Points& outline, Point point);
bool runs_clockwise(const Points& outline);
// The edges of the ground that equal cells cover together. A hole's runs the other way round from a cell's.
std::vector<Points> joined_outlines(const std::vector<Points>& cells);

// A place on a line, and the line's direction there.
struct Station {
  Point at;
  double degrees = 0;
};
// The point of a straight stretch that is nearest to another.
Point foot_on(Point from, Point to, Point point);
Station nearest_on(const Points& line, Point point);
// Whether the line comes nearer than `reach`, which is far quicker to tell than how near it comes.
bool comes_within(const Points& line, Point point, Length reach);
Station station_at(const Points& line, Length along);
// About `gap` apart, and never more than a few thousand.
std::vector<Station> stations_along(const Points& line, Length gap);

// The point farthest inside an outline, and how far inside that is.
std::pair<Point, Length> heart_of(const Points& outline);
// A few points of the curve that runs `depth` inside an outline. Empty if there is no room.
Points inset_outline(const Points& outline, Length depth);

// The same numbers for the same seed on every machine.
class Scatter {
 public:
  explicit Scatter(uint64_t seed) : state_(seed) {}
  // From -1 to 1.
  double next();

 private:
  uint64_t state_;
};

// A smooth curve that wanders between -1 and 1, and comes back to where it began.
class Wander {
 public:
  Wander(Scatter& scatter, int turns);
  // From 0 to 1.
  double at(double along) const;

 private:
  std::vector<double> knots_;
};

// With bays and spurs, as ground has. They are in proportion to it, so it has the same shape at any size.
Points roughened(const Points& outline, double roughness, Scatter scatter);
// A run of bulges, each about so wide, as the edge of a wood is seen from above.
page::Path scalloped(const Points& outline, Length width, Scatter scatter);

}  // namespace muster::aids

#include "aids/map/geometry.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <set>
#include <utility>

#include "base/split_mix.h"

namespace muster::aids {
namespace {

using Bezier = std::array<Point, 4>;

// Each handle follows the line between a point's neighbours and is a third of its own stretch long, so uneven
// spacing makes no loops.
std::vector<Bezier> curves_through(const Points& points, bool closed) {
  const auto count = static_cast<long>(points.size());
  const auto at = [&](long i) { return points[closed ? (i + count) % count : std::clamp(i, 0L, count - 1)]; };
  const auto unit = [](Point from, Point to) {
    return (to - from) * (1_pt / std::max(distance_between(from, to), 1e-9_pt));
  };
  const auto heading = [&](long i) { return unit({}, unit(at(i - 1), at(i)) + unit(at(i), at(i + 1))); };
  std::vector<Bezier> curves;
  for (long i = 0; i < (closed ? count : count - 1); ++i) {
    const double reach = distance_between(at(i), at(i + 1)).pt() * 0.35;
    curves.push_back({at(i), at(i) + heading(i) * reach, at(i + 1) - heading(i + 1) * reach, at(i + 1)});
  }
  return curves;
}

double signed_area(const Points& outline) {
  double twice = 0;
  for (size_t i = 0; i < outline.size(); ++i) {
    const Point a = outline[i], b = outline[(i + 1) % outline.size()];
    twice += a.x.pt() * b.y.pt() - b.x.pt() * a.y.pt();
  }
  return twice / 2;
}

Points closed_ring(Points outline) {
  outline.push_back(outline.front());
  return outline;
}

// Evenly spaced, which also bounds the work on an outline of very many points.
Points resampled(const Points& outline, int count) {
  const Points ring = closed_ring(outline);
  Points even;
  for (const Station& station : stations_along(ring, length_of(ring) / count)) even.push_back(station.at);
  return even.empty() ? outline : even;
}

// Takes the edge off corners, which real ground does not have.
Points eased(const Points& outline) {
  const size_t count = outline.size();
  Points rounder;
  for (size_t i = 0; i < count; ++i)
    rounder.push_back(outline[i] * 0.6 + (outline[(i + 1) % count] + outline[(i + count - 1) % count]) * 0.2);
  return rounder;
}

}  // namespace

Point foot_on(Point from, Point to, Point point) {
  const Point run = to - from;
  const double squared = dot(run, run);
  return squared == 0 ? from : from + run * std::clamp(dot(point - from, run) / squared, 0.0, 1.0);
}

Length distance_between(Point a, Point b) {
  const double x = (a.x - b.x).pt(), y = (a.y - b.y).pt();
  return Length::points(std::sqrt(x * x + y * y));
}

double degrees_along(Point from, Point to) {
  return std::atan2((to.y - from.y).pt(), (to.x - from.x).pt()) * 180 / std::numbers::pi;
}

page::Path smooth_path(const Points& points, bool closed) {
  page::Path path;
  path.move_to(points.front());
  for (const Bezier& curve : curves_through(points, closed)) path.curve_to(curve[1], curve[2], curve[3]);
  if (closed) path.close();
  return path;
}

Points smooth_points(const Points& points, bool closed, int least_steps) {
  const int steps = points.size() > 40 ? least_steps : 8;
  Points fine;
  for (const Bezier& curve : curves_through(points, closed)) {
    for (int step = 0; step < steps; ++step) {
      const double t = static_cast<double>(step) / steps, s = 1 - t;
      fine.push_back(curve[0] * (s * s * s) + curve[1] * (3 * s * s * t) + curve[2] * (3 * s * t * t) +
                     curve[3] * (t * t * t));
    }
  }
  if (!closed) fine.push_back(points.back());
  return fine;
}

Rect bounds_of(const Points& points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

Length length_of(const Points& line) {
  Length length;
  for (size_t i = 1; i < line.size(); ++i) length += distance_between(line[i - 1], line[i]);
  return length;
}

bool encloses(const Points& outline, Point point) {
  bool inside = false;
  for (size_t i = 0, j = outline.size() - 1; i < outline.size(); j = i++) {
    const Point a = outline[i], b = outline[j];
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * ((point.y - a.y) / (b.y - a.y)))
      inside = !inside;
  }
  return inside;
}

bool runs_clockwise(const Points& outline) { return signed_area(outline) > 0; }

std::vector<Points> joined_outlines(const std::vector<Points>& cells) {
  // Neighbours' corners agree only to within rounding.
  using Corner = std::pair<long, long>;
  const Length grain = distance_between(cells.front()[0], cells.front()[1]) / 97.3;
  std::map<Corner, Point> places;
  const auto corner_at = [&](Point at) {
    return places.emplace(Corner{std::lround(at.x / grain), std::lround(at.y / grain)}, at).first->first;
  };
  std::set<std::pair<Corner, Corner>> edges;
  for (const Points& cell : cells) {
    for (size_t i = 0; i < cell.size(); ++i)
      edges.emplace(corner_at(cell[i]), corner_at(cell[(i + 1) % cell.size()]));
  }
  std::multimap<Corner, Corner> outer;
  for (const auto& [from, to] : edges) {
    if (!edges.contains({to, from})) outer.emplace(from, to);
  }
  std::vector<Points> outlines;
  while (!outer.empty()) {
    Points& outline = outlines.emplace_back();
    const Corner start = outer.begin()->first;
    for (auto edge = outer.begin(); edge != outer.end();) {
      outline.push_back(places[edge->first]);
      const Corner next = outer.extract(edge).mapped();
      edge = next == start ? outer.end() : outer.find(next);
    }
  }
  return outlines;
}

bool comes_within(const Points& line, Point point, Length reach) {
  if (reach <= 0_pt) return false;
  // Nearly all stretches lie wholly to one side, and a bit for each side tells so with a single branch.
  const auto sides_of = [&](Point at) {
    const Point way = at - point;
    return (way.x < -reach ? 1 : 0) | (way.x > reach ? 2 : 0) | (way.y < -reach ? 4 : 0) |
           (way.y > reach ? 8 : 0);
  };
  int before = line.empty() ? 0 : sides_of(line.front());
  for (size_t i = 1; i < line.size(); ++i) {
    const int sides = sides_of(line[i]);
    if ((std::exchange(before, sides) & sides) != 0) continue;
    const Point gap = foot_on(line[i - 1], line[i], point) - point;
    if (dot(gap, gap) < reach.pt() * reach.pt()) return true;
  }
  return line.size() == 1 && distance_between(line.front(), point) < reach;
}

Station nearest_on(const Points& line, Point point) {
  Point nearest = line.front();
  size_t stretch = 0;
  double least = std::numeric_limits<double>::infinity();
  for (size_t i = 1; i < line.size(); ++i) {
    if (line[i] == line[i - 1]) continue;
    const Point foot = foot_on(line[i - 1], line[i], point);
    const double gap_squared = dot(foot - point, foot - point);
    if (gap_squared < least) least = gap_squared, nearest = foot, stretch = i;
  }
  return {nearest, stretch == 0 ? 0 : degrees_along(line[stretch - 1], line[stretch])};
}

Station station_at(const Points& line, Length along) {
  for (size_t i = 1; i < line.size(); ++i) {
    const Length stretch = distance_between(line[i - 1], line[i]);
    if (along <= stretch && stretch > 0_pt)
      return {line[i - 1] + (line[i] - line[i - 1]) * (along / stretch), degrees_along(line[i - 1], line[i])};
    along -= stretch;
  }
  return {line.back()};
}

std::vector<Station> stations_along(const Points& line, Length gap) {
  constexpr double most = 3000;
  const Length whole = length_of(line);
  std::vector<Station> stations;
  if (whole <= 0_pt) return stations;
  const Length step = whole / std::clamp(std::round(whole / gap), 1.0, most);
  Length next = step / 2;
  for (size_t i = 1; i < line.size(); ++i) {
    const Length stretch = distance_between(line[i - 1], line[i]);
    for (; next < stretch; next += step) {
      stations.push_back(
          {line[i - 1] + (line[i] - line[i - 1]) * (next / stretch), degrees_along(line[i - 1], line[i])});
    }
    next -= stretch;
  }
  return stations;
}

std::pair<Point, Length> heart_of(const Points& outline) {
  constexpr int samples = 15;
  const Points ring = closed_ring(resampled(outline, 48));
  const Rect box = bounds_of(ring);
  std::pair<Point, Length> heart = {box.centre(), {}};
  Length best = -box.width - box.height;
  for (int i = 0; i < samples * samples; ++i) {
    const int row = i / samples;
    const Point point{box.x + box.width * ((i % samples + 0.5) / samples),
                      box.y + box.height * ((row + 0.5) / samples)};
    // Along a ridge the depth hardly changes, so the middle wins.
    const Length penalty = distance_between(point, box.centre()) * 0.1;
    if (comes_within(ring, point, best + penalty - 1e-6_pt) || !encloses(ring, point)) continue;
    const Length depth = distance_between(nearest_on(ring, point).at, point);
    const Length score = depth - penalty;
    if (score > best) best = score, heart = {point, depth};
  }
  return heart;
}

Points inset_outline(const Points& outline, Length depth) {
  const Points ring = closed_ring(resampled(outline, 96));
  const double inward = runs_clockwise(outline) ? 90 : -90;
  Points kept;
  for (const Station& station : stations_along(ring, length_of(ring) / 96)) {
    const Point point =
        station.at + page::Transform::turn(station.degrees + inward).apply(Point{depth, 0_pt});
    // Where the shape is narrower than twice the depth, the offset curve would cross itself.
    if (!comes_within(ring, point, depth * 0.93) && encloses(ring, point)) kept.push_back(point);
  }
  if (kept.size() < 3) return {};
  // A summit takes few points, and comes out round. A long contour needs more to follow the slope.
  const int count = static_cast<int>(std::clamp(length_of(kept) / std::max(depth, 1_pt), 12.0, 40.0));
  return eased(eased(resampled(kept, count)));
}

double Scatter::next() { return std::ldexp(static_cast<double>(split_mix(state_) >> 11), -52) - 1; }

Wander::Wander(Scatter& scatter, int turns) {
  for (int turn = 0; turn < turns; ++turn) knots_.push_back(scatter.next());
}

double Wander::at(double along) const {
  const double place = along * static_cast<double>(knots_.size()), part = place - std::floor(place);
  const auto knot = static_cast<size_t>(place);
  const double from = knots_[knot % knots_.size()], to = knots_[(knot + 1) % knots_.size()];
  return from + (to - from) * part * part * (3 - 2 * part);
}

Points roughened(const Points& outline, double roughness, Scatter scatter) {
  const Points ring = closed_ring(outline);
  const Length whole = length_of(ring),
               girth = Length::points(2 * std::abs(signed_area(outline))) / std::max(whole.pt(), 1e-9);
  if (girth <= 1e-6_pt) return outline;
  const int bays = static_cast<int>(std::clamp(whole / girth * 1.5, 8.0, 30.0));
  const Wander broad(scatter, bays), fine(scatter, bays * 5 / 2);
  const std::vector<Station> stations = stations_along(ring, whole / (bays * 5));
  Points rough;
  for (const Station& station : stations) {
    const double along = static_cast<double>(rough.size()) / static_cast<double>(stations.size());
    rough.push_back(station.at + step_along(station.degrees + 90,
                                            girth * roughness * (broad.at(along) + 0.35 * fine.at(along))));
  }
  return rough;
}

page::Path scalloped(const Points& outline, Length width, Scatter scatter) {
  const Points ring = closed_ring(outline);
  Points joints;
  for (const Station& station : stations_along(ring, std::min(width, length_of(ring) / 9)))
    joints.push_back(station.at + step_along(station.degrees, width * 0.25 * scatter.next()));
  if (joints.empty()) return page::Path::polygon(outline);
  const double outward = runs_clockwise(outline) ? 1 : -1;
  page::Path path;
  path.move_to(joints.back());
  for (const Point to : joints) {
    const Point from = path.points().back(), run = to - from;
    const Point bulge = Point{run.y, -run.x} * (outward * (0.45 + 0.15 * scatter.next()));
    path.curve_to(from + bulge, to + bulge, to);
  }
  return path.close();
}

}  // namespace muster::aids

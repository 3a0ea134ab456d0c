#include "page/path.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace muster::page {
namespace {

// Exact at the right angles, so that a turned card keeps its size to the last digit.
std::pair<double, double> cosine_and_sine(double degrees) {
  const double radians = degrees * std::numbers::pi / 180;
  if (std::fmod(degrees, 90) == 0) return {std::round(std::cos(radians)), std::round(std::sin(radians))};
  return {std::cos(radians), std::sin(radians)};
}

Rect bounds_of_points(std::span<const Point> points) {
  if (points.empty()) return {};
  Point low = points[0], high = points[0];
  for (const Point& point : points) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

}  // namespace

Transform Transform::turn(double degrees, Point about) {
  const auto [cosine, sine] = cosine_and_sine(degrees);
  return move(about * -1).then({cosine, sine, -sine, cosine, about});
}

double Transform::magnification() const { return std::sqrt(std::max(xx * xx + yx * yx, xy * xy + yy * yy)); }

Transform Transform::then(const Transform& next) const {
  return {next.xx * xx + next.xy * yx, next.yx * xx + next.yy * yx, next.xx * xy + next.xy * yy,
          next.yx * xy + next.yy * yy, next.apply(shift)};
}

Transform Transform::inverse() const {
  const double determinant = xx * yy - xy * yx;
  const Transform linear{yy / determinant, -yx / determinant, -xy / determinant, xx / determinant};
  return move(shift * -1).then(linear);
}

Point Transform::apply(Point point) const {
  return {point.x * xx + point.y * xy + shift.x, point.x * yx + point.y * yy + shift.y};
}

Rect Transform::apply(const Rect& box) const {
  const Point corners[] = {apply(box.origin()), apply(Point{box.right(), box.y}),
                           apply(Point{box.x, box.bottom()}), apply(Point{box.right(), box.bottom()})};
  return bounds_of_points(corners);
}

Path Path::line(Point from, Point to) {
  const Point ends[] = {from, to};
  return polyline(ends);
}

Path Path::polyline(std::span<const Point> points) {
  Path path;
  path.points_.assign(points.begin(), points.end());
  path.verbs_.assign(points.size(), Verb::line);
  if (!points.empty()) path.verbs_[0] = Verb::move;
  return path;
}

Path Path::polygon(std::span<const Point> points) {
  Path path = polyline(points);
  path.close();
  return path;
}

Path Path::rectangle(const Rect& box, Length corner_radius) {
  const Length radius = std::min({corner_radius, box.width / 2, box.height / 2});
  if (radius <= 0_pt) {
    const Point corners[] = {
        box.origin(), {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
    return polygon(corners);
  }
  const Rect inner = box.inset(radius);
  Path path;
  path.arc(inner.origin(), radius, 180, 270).arc({inner.right(), inner.y}, radius, 270, 360);
  path.arc({inner.right(), inner.bottom()}, radius, 0, 90)
      .arc({inner.x, inner.bottom()}, radius, 90, 180)
      .close();
  return path;
}

Path Path::ellipse(const Rect& box) {
  return circle({}, 0.5_pt).transformed({.xx = box.width.pt(), .yy = box.height.pt(), .shift = box.centre()});
}

Path Path::circle(Point centre, Length radius) {
  Path path;
  path.arc(centre, radius, 0, 360).close();
  return path;
}

Path& Path::move_to(Point to) {
  verbs_.push_back(Verb::move);
  points_.push_back(to);
  return *this;
}

Path& Path::line_to(Point to) {
  verbs_.push_back(empty() || verbs_.back() == Verb::close ? Verb::move : Verb::line);
  points_.push_back(to);
  return *this;
}

Path& Path::curve_to(Point first_control, Point second_control, Point to) {
  if (empty() || verbs_.back() == Verb::close) move_to(first_control);
  verbs_.push_back(Verb::curve);
  points_.insert(points_.end(), {first_control, second_control, to});
  return *this;
}

Path& Path::arc(Point centre, Length radius, double from_degrees, double to_degrees) {
  const double sweep = std::clamp(to_degrees - from_degrees, -360.0, 360.0);
  const int steps = std::max(1, static_cast<int>(std::ceil(std::abs(sweep) / 90)));
  const double handle = 4.0 / 3 * std::tan(sweep / steps * std::numbers::pi / 720);
  const auto spoke = [&](int step) {
    const auto [cosine, sine] = cosine_and_sine(from_degrees + sweep * step / steps);
    return Point{radius * cosine, radius * sine};
  };
  line_to(centre + spoke(0));
  for (int step = 0; step < steps; ++step) {
    const Point from = spoke(step), to = spoke(step + 1);
    curve_to(centre + from + Point{-from.y, from.x} * handle, centre + to - Point{-to.y, to.x} * handle,
             centre + to);
  }
  return *this;
}

Path& Path::close() {
  if (!empty() && verbs_.back() != Verb::close) verbs_.push_back(Verb::close);
  return *this;
}

Path& Path::append(const Path& other) {
  verbs_.insert(verbs_.end(), other.verbs_.begin(), other.verbs_.end());
  points_.insert(points_.end(), other.points_.begin(), other.points_.end());
  return *this;
}

Path& Path::move_by(Point offset) {
  for (Point& point : points_) point = point + offset;
  return *this;
}

Path Path::transformed(const Transform& transform) const {
  Path path = *this;
  for (Point& point : path.points_) point = transform.apply(point);
  return path;
}

Path Path::near(const Rect& view) const {
  return outlines_where([&](const Rect& bounds) { return bounds.overlaps(view); });
}

Path Path::outlines_where(const std::function<bool(const Rect&)>& is_kept) const {
  Path kept;
  for (size_t verb = 0, point = 0; verb < verbs_.size();) {
    const size_t first_verb = verb, first_point = point;
    do {
      point += verbs_[verb] == Verb::curve ? 3 : verbs_[verb] == Verb::close ? 0 : 1;
    } while (++verb < verbs_.size() && verbs_[verb] != Verb::move);
    const auto outline = std::span(points_).subspan(first_point, point - first_point);
    if (!is_kept(bounds_of_points(outline))) continue;
    kept.verbs_.insert(kept.verbs_.end(), verbs_.begin() + first_verb, verbs_.begin() + verb);
    kept.points_.insert(kept.points_.end(), outline.begin(), outline.end());
  }
  kept.verbs_.shrink_to_fit();
  kept.points_.shrink_to_fit();
  return kept;
}

// Stretches that all lie beyond one side of the view become one line, which lies there too.
Path Path::cut_short(const Rect& view) const {
  const auto sides_of = [&](Point at) {
    return (at.x < view.x ? 1 : 0) | (at.x > view.right() ? 2 : 0) | (at.y < view.y ? 4 : 0) |
           (at.y > view.bottom() ? 8 : 0);
  };
  Path kept;
  int shared = 0;  // the sides beyond which the last line lies
  size_t next = 0;
  Verb before = Verb::close;
  for (const Verb verb : verbs_) {
    const auto own = std::span(points_).subspan(next, verb == Verb::curve ? 3 : verb == Verb::close ? 0 : 1);
    next += own.size();
    const bool goes_on = (verb == Verb::line || verb == Verb::curve) && before != Verb::close;
    int sides = goes_on ? sides_of(kept.points_.back()) : 0;
    for (const Point point : own) sides &= sides_of(point);
    if ((sides & shared) != 0) {
      kept.points_.back() = own.back();
    } else if (sides != 0) {
      kept.line_to(own.back());
    } else {
      kept.verbs_.push_back(verb);
      kept.points_.insert(kept.points_.end(), own.begin(), own.end());
    }
    shared = (sides & shared) != 0 ? sides & shared : sides;
    before = verb;
  }
  kept.verbs_.shrink_to_fit();
  kept.points_.shrink_to_fit();
  return kept;
}

Shape cropped(const Shape& shape, const Rect& view) {
  // As far as a mitre can reach.
  const Rect reach = view.inset(shape.stroke ? -shape.stroke->width * (shape.stroke->round ? 1 : 5) : 0_pt);
  Path path = shape.path.near(reach);
  if (!shape.stroke || shape.stroke->dash.empty()) path = path.cut_short(reach);
  return {std::move(path), shape.fill, shape.stroke, shape.even_odd, shape.opacity, shape.gradient};
}

Rect Path::bounds() const { return bounds_of_points(points_); }

Rect united(const Rect& a, const Rect& b) {
  const Point corners[] = {a.origin(), {a.right(), a.bottom()}, b.origin(), {b.right(), b.bottom()}};
  return bounds_of_points(corners);
}

Rect intersection(const Rect& a, const Rect& b) {
  const Length x = std::max(a.x, b.x), y = std::max(a.y, b.y);
  return {x, y, std::max(std::min(a.right(), b.right()) - x, 0_pt),
          std::max(std::min(a.bottom(), b.bottom()) - y, 0_pt)};
}

}  // namespace muster::page

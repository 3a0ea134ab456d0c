// Outlines, and how they are moved and painted.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/length.h"
#include "page/colour.h"

namespace muster::page {

// x' = xx·x + xy·y + shift.x, y' = yx·x + yy·y + shift.y
struct Transform {
  double xx = 1, yx = 0, xy = 0, yy = 1;
  Point shift;

  static Transform move(Point by) { return {.shift = by}; }
  static Transform scale(double factor) { return {.xx = factor, .yy = factor}; }
  // Clockwise on the page.
  static Transform turn(double degrees, Point about = {});

  // This one first, and then `next`.
  Transform then(const Transform& next) const;
  Transform inverse() const;
  Point apply(Point point) const;
  // The upright box around the transformed one.
  Rect apply(const Rect& box) const;
};

class Path {
 public:
  enum class Verb : uint8_t { move, line, curve, close };  // they take 1, 1, 3 and 0 points

  static Path line(Point from, Point to);
  static Path polyline(std::span<const Point> points);
  static Path polygon(std::span<const Point> points);
  static Path rectangle(const Rect& box, Length corner_radius = {});
  static Path ellipse(const Rect& box);
  static Path circle(Point centre, Length radius);

  Path& move_to(Point to);
  Path& line_to(Point to);
  Path& curve_to(Point first_control, Point second_control, Point to);
  // Degrees run clockwise from the x axis. A line joins the arc to an open outline.
  Path& arc(Point centre, Length radius, double from_degrees, double to_degrees);
  Path& close();
  Path& append(const Path& other);
  Path& move_by(Point offset);

  Path transformed(const Transform& transform) const;
  // Without the separate outlines that lie wholly outside the view.
  Path near(const Rect& view) const;
  // Around every point, those that control curves included.
  Rect bounds() const;
  bool empty() const { return verbs_.empty(); }
  const std::vector<Verb>& verbs() const { return verbs_; }
  const std::vector<Point>& points() const { return points_; }

 private:
  std::vector<Verb> verbs_;
  std::vector<Point> points_;
};

struct Stroke {
  Colour colour;
  Length width = 0.5_pt;
  std::vector<Length> dash;  // on, off, on, …
  bool round = false;        // ends and corners
};

struct Shape {
  Path path;
  std::optional<Colour> fill;
  std::optional<Stroke> stroke;
  bool even_odd = false;  // an outline inside another is a hole, whichever way it runs
};

// The smallest box that holds both.
Rect united(const Rect& a, const Rect& b);

}  // namespace muster::page

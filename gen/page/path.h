// Outlines, and how they are moved and painted.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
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

  bool only_moves() const { return xx == 1 && yx == 0 && xy == 0 && yy == 1; }
  // The most that it stretches either axis.
  double magnification() const;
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
  // The same within the view, but with short cuts where it runs outside. Dashes would fall elsewhere.
  Path cut_short(const Rect& view) const;
  // Only the separate outlines whose bounds pass the test.
  Path outlines_where(const std::function<bool(const Rect&)>& is_kept) const;
  // Around every point, those that control curves included.
  Rect bounds() const;
  bool empty() const { return verbs_.empty(); }
  const std::vector<Verb>& verbs() const { return verbs_; }
  const std::vector<Point>& points() const { return points_; }

 private:
  std::vector<Verb> verbs_;
  std::vector<Point> points_;
};

// How a line's ends and corners are drawn. The enums are in the order of PDF's numbers for them.
struct LineStyle {
  enum class Cap : uint8_t { butt, round, square };
  enum class Join : uint8_t { mitre, round, bevel };

  Cap cap = Cap::butt;
  Join join = Join::mitre;
  float mitre_limit = 10;
  float dash_offset = 0;  // points

  bool operator==(const LineStyle&) const = default;
};

// A shorter dash or gap is drawn as long as this.
inline constexpr Length shortest_dash = 0.01_pt;

struct Stroke {
  Colour colour;
  Length width = 0.5_pt;
  std::vector<Length> dash;        // on, off, on, …
  bool round = false;              // ends and corners
  std::optional<LineStyle> exact;  // in place of `round`, for a picture's lines

  LineStyle style() const {
    return exact.value_or(round ? LineStyle{LineStyle::Cap::round, LineStyle::Join::round} : LineStyle());
  }
};

// Colours that blend along a line, or outwards from a point to a circle. The first and last go on for ever.
struct Gradient {
  struct Stop {
    double offset = 0;
    Colour colour;
  };

  Point from, to;
  std::optional<Length> radius;  // of the circle around `to`
  Transform transform;           // from these coordinates to the shape's
  std::vector<Stop> stops;       // in order, from 0 to 1
};

struct Shape {
  Path path;
  std::optional<Colour> fill;
  std::optional<Stroke> stroke;
  bool even_odd = false;                     // an outline inside another is a hole, whichever way it runs
  float opacity = 1;                         // of the fill and of the stroke, each by itself
  std::shared_ptr<const Gradient> gradient;  // in place of `fill`
};

// Without what a view of it does not show.
Shape cropped(const Shape& shape, const Rect& view);
// The smallest box that holds both.
Rect united(const Rect& a, const Rect& b);
// What lies in both. It has no width or height if they are apart.
Rect intersection(const Rect& a, const Rect& b);

}  // namespace muster::page

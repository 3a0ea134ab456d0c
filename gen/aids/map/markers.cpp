// What is drawn over the ground: zones, arrows, objectives and lettered points.
#include <algorithm>
#include <array>
#include <cmath>

#include "aids/map/canvas.h"
#include "base/utf8.h"

namespace muster::aids {
namespace {

class MarkerPainter {
 public:
  MarkerPainter(Canvas& canvas, const Sketch::Feature& feature)
      : canvas_(canvas),
        feature_(feature),
        points_(canvas.places(feature)),
        colour_(feature.colour.value_or(canvas.ink())),
        label_(canvas.lettering(feature.words, Canvas::Voice::order, colour_)) {}

  void paint() {
    switch (feature_.motif) {
      case game::Motif::zone: return zone();
      case game::Motif::line: return limit();
      case game::Motif::arrow: return arrow();
      case game::Motif::entry: return entry();
      case game::Motif::objective: return objective();
      case game::Motif::point: return lettered_point();
      default:
        return canvas_.label_within(canvas_.lettering(feature_.words, Canvas::Voice::place, colour_),
                                    points_[0], around(points_[0], 0));
    }
  }

 private:
  Rect around(Point at, double radius) const { return Rect{at.x, at.y}.inset(-canvas_.fine(radius)); }

  // Hatched, so that the ground shows and the zone still reads in grey.
  void hatch(const doc::Path& edge) {
    const Rect box = edge.bounds();
    doc::Path hatching;
    for (const Station& station :
         stations_along({box.origin(), {box.right() + box.height, box.y}}, canvas_.fine(9))) {
      if (canvas_.can_afford(100))
        hatching.move_to(station.at).line_to(station.at + Point{-box.height, box.height});
    }
    canvas_.drawing.marks.emplace_back(
        doc::Layer{.marks = {doc::Shape{.path = hatching,
                                        .stroke = canvas_.pen(page::mix(colour_, page::white, 0.6), 0.35)}},
                   .clip = edge});
    canvas_.stroke(edge, canvas_.pen(colour_, 1.1, {5, 3}));
  }

  void zone() {
    const std::vector<Points> outlines = feature_.cells.empty()
                                             ? std::vector<Points>{zone_outline(canvas_, feature_)}
                                             : canvas_.outlines_of_cells(feature_);
    doc::Path edge;
    for (const Points& outline : outlines) edge.append(doc::Path::polygon(outline));
    hatch(edge);
    const Points largest = std::ranges::max(outlines, {}, &Points::size);
    canvas_.label_within(label_, heart_of(largest).first, bounds_of(largest));
  }

  void limit() {
    canvas_.stroke(doc::Path::polyline(points_), canvas_.pen(colour_, 1.1, {5, 3}));
    canvas_.label_along(label_, points_, canvas_.em(8));
  }

  void arrow() {
    const Points line = smooth_points(points_, false);
    const double degrees = degrees_along(line[line.size() - 2], line.back());
    canvas_.stroke(smooth_path(points_, false), canvas_.pen(colour_, 2));
    draw_pointer(canvas_, {{4_pt, 0_pt}, {-7_pt, 4.5_pt}, {-7_pt, -4.5_pt}}, line.back(), degrees, colour_);
    canvas_.label_along(label_, line, canvas_.em(9));
  }

  // Away from the nearest edge, unless the author says otherwise.
  double inward_bearing(Point at) const {
    const Rect frame = canvas_.ground();
    const std::array gaps = {frame.bottom() - at.y, at.x - frame.x, at.y - frame.y, frame.right() - at.x};
    return feature_.facing.value_or(90.0 * (std::ranges::min_element(gaps) - gaps.begin()));
  }

  void entry() {
    for (const Point given : points_) {
      const Point at = kept_inside(canvas_, given, around({}, 6.5).size());
      draw_pointer(canvas_,
                   {{11_pt, 0_pt},
                    {0_pt, 8_pt},
                    {0_pt, 3.2_pt},
                    {-10_pt, 3.2_pt},
                    {-10_pt, -3.2_pt},
                    {0_pt, -3.2_pt},
                    {0_pt, -8_pt}},
                   at, inward_bearing(given) - 90, colour_);
      canvas_.label_beside(label_, around(at, 11));
      label_.text = {};
    }
  }

  void objective() {
    const Rect box = around(points_[0], 8);
    canvas_.paint(doc::Path::ellipse(box), page::white, canvas_.pen(colour_, 1.1));
    canvas_.drawing.marks.emplace_back(doc::Icon{"star", box.inset(canvas_.fine(2.2)), colour_});
    canvas_.label_beside(label_, box);
  }

  // A letter or two go inside the ring, and a name beside a dot.
  void lettered_point() {
    if (count_characters(doc::plain_text(feature_.words)) > 2) {
      canvas_.solid(doc::Path::circle(points_[0], canvas_.fine(2.4)), colour_);
      return canvas_.label_beside(label_, around(points_[0], 3));
    }
    canvas_.paint(doc::Path::circle(points_[0], canvas_.em(6.8)), page::white, canvas_.pen(colour_, 0.9));
    canvas_.drawing.marks.emplace_back(
        doc::Lettering{label_.text, {points_[0]}, "label", canvas_.em(9), colour_});
    canvas_.drawing.obstacles.push_back(Rect{points_[0].x, points_[0].y}.inset(-canvas_.em(7)));
  }

  Canvas& canvas_;
  const Sketch::Feature& feature_;
  Points points_;
  doc::Colour colour_;
  doc::Lettering label_;
};

}  // namespace

Points zone_outline(const Canvas& canvas, const Sketch::Feature& zone) {
  if (!zone.cells.empty()) return outline_of(canvas, zone);
  Points outline = canvas.places(zone);
  if (outline.size() > 2) return outline;
  const Length wide = canvas.size(zone.width, 60), deep = zone.depth ? canvas.size(zone.depth, 0) : wide;
  const Rect box = outline.size() == 2 ? bounds_of(outline)
                                       : Rect{outline[0].x - wide / 2, outline[0].y - deep / 2, wide, deep};
  return {box.origin(), {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
}

void draw_pointer(Canvas& canvas, const Points& shape, Point tip, double degrees, doc::Colour colour) {
  const doc::Transform to_map = doc::Transform::scale(canvas.fine(1).pt())
                                    .then(doc::Transform::turn(degrees))
                                    .then(doc::Transform::move(tip));
  canvas.solid(doc::Path::polygon(shape).transformed(to_map), colour);
}

Point kept_inside(const Canvas& canvas, Point at, Size half) {
  const game::Surface& map = canvas.sketch.map;
  const Rect sheet = map.grid.has_hexes() ? canvas.place_box({0, 0, map.width, map.height}) : canvas.frame();
  return {std::min(std::max(at.x, sheet.x + half.width), sheet.right() - half.width),
          std::min(std::max(at.y, sheet.y + half.height), sheet.bottom() - half.height)};
}

void draw_marker(Canvas& canvas, const Sketch::Feature& feature) { MarkerPainter(canvas, feature).paint(); }

}  // namespace muster::aids

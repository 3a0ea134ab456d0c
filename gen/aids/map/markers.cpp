// What is drawn over the ground: zones, arrows, lettered points and units.
#include <algorithm>
#include <array>
#include <cmath>

#include "aids/map/canvas.h"
#include "art/icons.h"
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
      case game::Motif::unit: return unit();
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
    const std::vector<Points> outlines =
        feature_.cells.empty() ? std::vector<Points>{zone_outline()} : canvas_.outlines_of_cells(feature_);
    doc::Path edge;
    for (const Points& outline : outlines) edge.append(doc::Path::polygon(outline));
    hatch(edge);
    const Points largest = std::ranges::max(outlines, {}, &Points::size);
    canvas_.label_within(label_, heart_of(largest).first, bounds_of(largest));
  }

  Points zone_outline() const {
    Points outline = points_;
    if (outline.size() < 3) {
      const Length wide = canvas_.size(feature_.width, 60),
                   deep = feature_.depth ? canvas_.size(feature_.depth, 0) : wide;
      const Rect box = outline.size() == 2
                           ? bounds_of(outline)
                           : Rect{outline[0].x - wide / 2, outline[0].y - deep / 2, wide, deep};
      outline = {box.origin(), {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
    }
    return outline;
  }

  void limit() {
    canvas_.stroke(doc::Path::polyline(points_), canvas_.pen(colour_, 1.1, {5, 3}));
    canvas_.label_along(label_, points_, canvas_.fine(8));
  }

  // Points along +x, with its tip at the origin.
  void add_shape(const Points& shape, Point tip, double degrees) {
    const doc::Transform to_map = doc::Transform::scale(canvas_.fine(1).pt())
                                      .then(doc::Transform::turn(degrees))
                                      .then(doc::Transform::move(tip));
    canvas_.solid(doc::Path::polygon(shape).transformed(to_map), colour_);
  }

  void arrow() {
    const Points line = smooth_points(points_, false);
    const double degrees = degrees_along(line[line.size() - 2], line.back());
    canvas_.stroke(smooth_path(points_, false), canvas_.pen(colour_, 2));
    add_shape({{4_pt, 0_pt}, {-7_pt, 4.5_pt}, {-7_pt, -4.5_pt}}, line.back(), degrees);
    canvas_.label_along(label_, line, canvas_.fine(9));
  }

  // Away from the nearest edge, unless the author says otherwise.
  double inward_bearing(Point at) const {
    const Rect frame = canvas_.frame();
    const std::array gaps = {frame.bottom() - at.y, at.x, at.y, frame.right() - at.x};
    return feature_.facing.value_or(90.0 * (std::ranges::min_element(gaps) - gaps.begin()));
  }

  Point kept_inside(Point at, Size half) const {
    const Rect frame = canvas_.frame();
    return {std::min(std::max(at.x, half.width), frame.right() - half.width),
            std::min(std::max(at.y, half.height), frame.bottom() - half.height)};
  }

  void entry() {
    for (const Point given : points_) {
      const Point at = kept_inside(given, around({}, 6.5).size());
      add_shape({{11_pt, 0_pt},
                 {0_pt, 8_pt},
                 {0_pt, 3.2_pt},
                 {-10_pt, 3.2_pt},
                 {-10_pt, -3.2_pt},
                 {0_pt, -3.2_pt},
                 {0_pt, -8_pt}},
                at, inward_bearing(given) - 90);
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
    canvas_.paint(doc::Path::circle(points_[0], canvas_.fine(6.8)), page::white, canvas_.pen(colour_, 0.9));
    canvas_.drawing.marks.emplace_back(
        doc::Lettering{label_.text, {points_[0]}, "label", canvas_.fine(9), colour_});
    canvas_.drawing.obstacles.push_back(around(points_[0], 7));
  }

  Rect unit_box_at(Point at) const {
    const Size size{canvas_.fine(19.5), canvas_.fine(13)};
    const Point centre = kept_inside(at, {size.width * 0.7, size.height * 0.75});
    return {centre.x - size.width / 2, centre.y - size.height / 2, size.width, size.height};
  }

  // One that was given its own place yields it only to another unit.
  bool is_free(const Rect& box) const {
    if (!feature_.place)
      return std::ranges::none_of(
          canvas_.units, [&](const Rect& other) { return other.overlaps(box.inset(canvas_.fine(2))); });
    return std::ranges::none_of(canvas_.drawing.obstacles, [&](const Rect& other) {
      return other.inset(-canvas_.fine(3)).overlaps(box) &&
             !(other.inset(canvas_.fine(7)).contains(box) && std::ranges::count(canvas_.yards, other) > 0);
    });
  }

  // Units that share a place stand around it, far enough apart for their names, and out of the water.
  Rect free_box() {
    constexpr int rings = 4;
    constexpr std::array<Point, 8> ways = {{{1_pt, 0_pt},
                                            {-1_pt, 0_pt},
                                            {0_pt, 1_pt},
                                            {0_pt, -1_pt},
                                            {1_pt, 1_pt},
                                            {-1_pt, 1_pt},
                                            {1_pt, -1_pt},
                                            {-1_pt, -1_pt}}};
    const Rect wanted = unit_box_at(points_[0]);
    if (!canvas_.can_afford(canvas_.drawing.obstacles.size() * rings * ways.size()) || is_free(wanted))
      return wanted;
    for (int ring = 1; ring <= rings; ++ring) {
      std::vector<Rect> free;
      for (const Point way : ways) {
        const Rect box =
            unit_box_at(points_[0] + way * canvas_.fine((feature_.place ? 25.0 : 33.0) * ring).pt());
        if (is_free(box)) free.push_back(box);
      }
      if (free.empty()) continue;
      return std::ranges::min(
          free, {}, [&](const Rect& box) { return canvas_.is_taken(box.centre(), box.height / 2); });
    }
    return wanted;
  }

  // Ties a unit that had to stand aside to the place where it really is.
  void tether(const Rect& box) {
    const Point place = points_[0], run = box.centre() - place;
    if (box.contains(around(place, 0))) return;
    double hidden = 0;  // the share of the run that lies within what stands there
    for (const Rect& host : canvas_.drawing.obstacles) {
      if (distance_between(host.centre(), place) > canvas_.fine(5)) continue;
      hidden = std::max(hidden, 0.42 / std::max(std::abs(run.x / host.width), std::abs(run.y / host.height)));
    }
    if (hidden < 1)
      canvas_.stroke(doc::Path::line(place + run * hidden, box.centre()), canvas_.pen(colour_, 0.7));
  }

  // The first side has none, the second a whole line, and later ones dashes that grow longer.
  Rect outer_frame(const Rect& box) {
    const Rect outer = box.inset(-canvas_.fine(1.3));
    const double dash = 1.5 * static_cast<double>(feature_.side_number - 1);
    canvas_.stroke(doc::Path::rectangle(outer),
                   dash == 0 ? canvas_.pen(colour_, 1) : canvas_.pen(colour_, 1, {dash, 1.5}));
    return outer;
  }

  void unit() {
    const Rect box = free_box();
    canvas_.units.push_back(box);
    tether(box);
    Rect whole = box;
    if (feature_.facing) {
      const Point way = doc::Transform::turn(*feature_.facing - 90).apply(Point{1_pt, 0_pt});
      const double to_edge = 1 / std::max(std::abs(way.x / box.width), std::abs(way.y / box.height)) / 2;
      const Point tip = box.centre() + way * (to_edge + canvas_.fine(7).pt());
      canvas_.stroke(doc::Path::line(box.centre(), tip - way * canvas_.fine(3).pt()),
                     canvas_.pen(colour_, 1.1));
      add_shape({{0_pt, 0_pt}, {-4.5_pt, 2.8_pt}, {-4.5_pt, -2.8_pt}}, tip, *feature_.facing - 90);
      whole = page::united(whole, around(tip, 1));
    }
    if (feature_.side_number > 0) whole = page::united(whole, outer_frame(box));
    // A military symbol brings its own frame, and any other icon stands in a plain one.
    const bool is_framed = art::icon_aspect(feature_.icon) > 1;
    if (!is_framed) canvas_.drawing.marks.emplace_back(doc::Icon{"unit", box, colour_, page::white});
    canvas_.drawing.marks.emplace_back(doc::Icon{
        feature_.icon, is_framed ? box : box.inset(canvas_.fine(1.3)), colour_, page::white, feature_.span});
    canvas_.label_beside(label_, whole);
  }

  Canvas& canvas_;
  const Sketch::Feature& feature_;
  Points points_;
  doc::Colour colour_;
  doc::Lettering label_;
};

}  // namespace

void draw_marker(Canvas& canvas, const Sketch::Feature& feature) { MarkerPainter(canvas, feature).paint(); }

}  // namespace muster::aids

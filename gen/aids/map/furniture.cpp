// What stands in a map's empty corners: its cartouche and north point.
#include <algorithm>

#include "aids/map/canvas.h"

namespace muster::aids {
namespace {

// How much lies under a box. Anything that stands on the ground counts for more than the ground does.
size_t clutter_under(const Canvas& canvas, const Rect& box) {
  size_t clutter = 4 * std::ranges::count_if(canvas.drawing.obstacles,
                                             [&](const Rect& other) { return other.overlaps(box); });
  const Points middle = {{box.x, box.centre().y}, {box.right(), box.centre().y}};
  const std::vector<Station> probes = stations_along(middle, box.height / 2);
  for (const Sketch::Feature& feature : canvas.sketch.features) {
    const bool is_line = game::is_linear(feature.motif), is_zone = feature.motif == game::Motif::zone;
    const Length girth = canvas.size(feature.cells.empty() ? feature.width : canvas.sketch.map.grid.size, 60);
    if (!bounds_of(canvas.places(feature)).inset(is_zone ? 0_pt : -girth).overlaps(box)) continue;
    if (is_zone || !feature.cells.empty() || feature.motif == game::Motif::label) {
      ++clutter;
    } else if (is_line || game::is_area(feature.motif)) {
      const Points outline = outline_of(canvas, feature);
      const Length reach = box.height * 0.6 + (is_line ? canvas.width_of_line(feature) / 2 : 0_pt);
      const auto touches = [&](const Station& probe) {
        return comes_within(outline, probe.at, reach) || (!is_line && encloses(outline, probe.at));
      };
      if (std::ranges::any_of(probes, touches)) clutter += is_line ? 2 : 1;
    }
  }
  return clutter;
}

// In whichever corner has least in it, or failing that along a side.
Rect emptiest_place(const Canvas& canvas, Size size, std::initializer_list<double> heights,
                    std::initializer_list<double> sides) {
  const Rect inner = canvas.frame().inset(canvas.fine(7));
  std::vector<Rect> places;
  for (const double down : heights) {
    for (const double across : sides)
      places.push_back({inner.x + (inner.width - size.width) * across,
                        inner.y + (inner.height - size.height) * down, size.width, size.height});
  }
  return std::ranges::min(places, {}, [&](const Rect& box) { return clutter_under(canvas, box); });
}

// With its corners bitten off.
doc::Path plaque(const Rect& box, Length bite) {
  doc::Path path;
  path.arc(box.origin(), bite, 90, 0).arc({box.right(), box.y}, bite, 180, 90);
  return path.arc({box.right(), box.bottom()}, bite, 270, 180)
      .arc({box.x, box.bottom()}, bite, 360, 270)
      .close();
}

}  // namespace

void draw_cartouche(Canvas& canvas, const doc::Room& room) {
  const Sketch& sketch = canvas.sketch;
  const Rect frame = canvas.frame();
  if (sketch.title.empty() || !room.measure || sketch.picture || frame.width < 280_pt) return;
  doc::TextBox words{
      .box = {{}, {}, frame.width * 0.24, 1000_pt},
      .content = {doc::Paragraph{sketch.title, "card_title"}, doc::Paragraph{sketch.extent, "subtitle"}},
      .align = doc::Align::centre,
      .vertical = doc::VerticalAlign::middle,
      .colour = canvas.ink(),
      .scale = std::clamp(frame.width / 680_pt, 0.66, 0.9),
      .name = "this title",
      .span = sketch.span};
  const Size needed = room.measure(words);
  const Rect box = emptiest_place(canvas, {needed.width + 20_pt, needed.height + 13_pt}, {0, 1}, {0, 1, 0.5});
  if (box.height > frame.height * 0.25 || clutter_under(canvas, box) > 0) return;
  canvas.paint(plaque(box, 4_pt), page::mix(canvas.paper(), page::white, 0.6), canvas.pen(canvas.ink(), 0.9));
  canvas.stroke(plaque(box.inset(2_pt), 4_pt), canvas.pen(canvas.ink(), 0.3));
  words.box = {box.centre().x - words.box.width / 2, box.y, words.box.width, box.height};
  canvas.drawing.marks.emplace_back(std::move(words));
  canvas.drawing.obstacles.push_back(box);
}

doc::Marks north_point(const Sketch& sketch, Point centre, double scale) {
  const doc::Transform to_map = doc::Transform::move({0_pt, 4_pt})
                                    .then(doc::Transform::scale(scale))
                                    .then(doc::Transform::turn(sketch.map.north))
                                    .then(doc::Transform::move(centre));
  const doc::Colour ink = sketch.colours.ink;
  const doc::Stroke pen{ink, 0.35_pt * scale, {}, true};
  doc::Marks marks = {doc::Shape{.path = doc::Path::circle({}, 7.5_pt).transformed(to_map), .stroke = pen}};
  for (const double degrees : {0, 90, 180, 270}) {
    const auto half = [&](double side) {
      return doc::Path::polygon(
                 Points{{}, {0_pt, degrees == 0 ? -15_pt : -11.5_pt}, {2.4_pt * side, -2.4_pt}})
          .transformed(doc::Transform::turn(degrees).then(to_map));
    };
    marks.emplace_back(doc::Shape{half(-1), page::white, pen});
    marks.emplace_back(doc::Shape{half(1), ink});
  }
  marks.emplace_back(doc::Lettering{doc::bold(sketch.north),
                                    {to_map.apply(Point{0_pt, -20.5_pt})},
                                    "label",
                                    9_pt * scale,
                                    ink,
                                    page::white});
  return marks;
}

void draw_north(Canvas& canvas) {
  const Rect box = emptiest_place(canvas, {canvas.em(40), canvas.em(40)}, {1, 0, 0.7, 0.3, 0.5}, {1, 0});
  for (doc::Mark& mark : north_point(canvas.sketch, box.centre(), canvas.em(1).pt()))
    canvas.drawing.marks.push_back(std::move(mark));
  canvas.drawing.obstacles.push_back(box.inset(canvas.em(3)));
}

}  // namespace muster::aids

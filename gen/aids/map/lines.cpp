// Roads, railways, walls, wire and borders.
#include <algorithm>

#include "aids/map/canvas.h"

namespace muster::aids {
namespace {

using game::Motif;

constexpr doc::Colour dust = page::rgb(0xF5E7CB);
constexpr doc::Colour paving = page::rgb(0xE9B26B);  // a narrow road needs more colour
constexpr doc::Colour verge = page::rgb(0x5E4B32);

// Short strokes through each station, at these angles to the line.
doc::Path cross_strokes(const Points& line, Length gap, Length reach, std::initializer_list<double> angles) {
  doc::Path path;
  for (const Station& station : stations_along(line, gap)) {
    for (const double angle : angles) {
      const Point arm = doc::Transform::turn(station.degrees + angle).apply(Point{reach, 0_pt});
      path.move_to(station.at - arm).line_to(station.at + arm);
    }
  }
  return path;
}

void draw_road(Canvas& canvas, const Sketch::Feature& feature, const doc::Path& path, bool casing) {
  const doc::Colour edge = feature.colour ? page::mix(*feature.colour, page::black, 0.3) : verge;
  const doc::Colour middle = !canvas.sketch.fills ? page::white
                             : feature.colour     ? page::mix(page::white, *feature.colour, 0.3)
                             : canvas.has_hexes() ? paving
                                                  : dust;
  const Length width = canvas.width_of_line(feature);
  canvas.stroke(path, {casing ? edge : middle, casing ? width + canvas.fine(1.2) : width, {}, true});
}

void draw_uncased(Canvas& canvas, const Sketch::Feature& feature, const doc::Path& path, const Points& line) {
  constexpr size_t stroke_work = 100'000;
  const doc::Colour colour = feature.colour.value_or(feature.motif == Motif::track ? verge : canvas.ink());
  const auto add_strokes = [&](double gap, double reach, std::initializer_list<double> angles) {
    if (canvas.can_afford(stroke_work))
      canvas.stroke(cross_strokes(line, canvas.fine(gap), canvas.fine(reach), angles),
                    canvas.pen(colour, 0.6));
  };
  switch (feature.motif) {
    case Motif::track: return canvas.stroke(path, canvas.pen(colour, 1.3, {4.5, 2.5}));
    case Motif::railway:
      if (canvas.has_hexes()) {
        canvas.stroke(path, {colour, canvas.fine(2.8)});
        return canvas.stroke(path, canvas.pen(page::white, 1.5, {5, 5}));
      }
      add_strokes(5, 3.6, {90});
      canvas.stroke(path, {colour, canvas.fine(3.8)});
      return canvas.stroke(path, {page::white, canvas.fine(2.2)});
    case Motif::wall:
      return canvas.stroke(path, {page::mix(colour, page::white, 0.2), canvas.width_of_line(feature)});
    case Motif::border: {
      const doc::Colour band = feature.colour.value_or(page::rgb(0xA8323C));
      if (canvas.sketch.fills) canvas.stroke(path, canvas.pen(page::mix(band, page::white, 0.62), 5));
      return canvas.stroke(path, canvas.pen(page::mix(band, page::black, 0.25), 1.4, {6, 2, 1.4, 2}));
    }
    case Motif::fence: add_strokes(7, 2, {90}); break;
    default: add_strokes(9, 2.8, {45, -45});
  }
  canvas.stroke(path, canvas.pen(colour, 0.5));
}

}  // namespace

void draw_line(Canvas& canvas, const Sketch::Feature& feature, bool casing) {
  const Motif motif = feature.motif;
  if (motif <= Motif::river) return draw_watercourse(canvas, feature, casing);
  const Points points = canvas.places(feature);
  const doc::Path path = is_curved(motif) ? smooth_path(points, false) : doc::Path::polyline(points);
  if (motif == Motif::road) draw_road(canvas, feature, path, casing);
  if (casing) return;
  const Points line = outline_of(canvas, feature);
  if (motif != Motif::road) draw_uncased(canvas, feature, path, line);
  const Length width = canvas.width_of_line(feature);
  canvas.label_along(canvas.lettering(feature.words, Canvas::Voice::place, canvas.ink()), line,
                     width > canvas.fine(12) ? 0_pt : width / 2 + canvas.em(8));
}

}  // namespace muster::aids

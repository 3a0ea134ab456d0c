#include "aids/map/swatches.h"

#include "aids/map/troops.h"
#include "game/routes.h"

namespace muster::aids {
namespace {

using game::Motif;

Sketch::Feature kind_of_feature(const Sketch::Feature& feature) {
  return {{.motif = feature.motif, .contours = 2}, {}, feature.colour, feature.icon, feature.side_number};
}

doc::Drawing clipped_swatch(Canvas& canvas, doc::Path clip) {
  if (!canvas.sketch.fills) make_grey(canvas.drawing.marks);
  return {canvas.drawing.size,
          {doc::Layer{.marks = std::move(canvas.drawing.marks), .clip = std::move(clip)}}};
}

void lay_along(const game::Surface& map, const std::vector<game::Hexside>& given, Sketch::Feature& feature) {
  game::EdgeRoute route = game::route_along(map, given, [] {});
  feature.hexsides = std::move(route.hexsides);
  feature.points = std::move(route.corners);
}

}  // namespace

doc::Drawing draw_swatch(const Sketch& sketch, const Sketch::Feature& feature) {
  Sketch sample{.map = {.width = 20, .height = 11}, .colours = sketch.colours, .fills = sketch.fills};
  Sketch::Feature& one = sample.features.emplace_back(kind_of_feature(feature));
  const bool area = game::is_area(feature.motif);
  one.points = game::is_linear(feature.motif) ? std::vector<game::MapPoint>{{-2, 5.5}, {22, 5.5}}
                                              : std::vector<game::MapPoint>{{10, 5.5}};
  // Dead level, a thin casing can vanish on a screen.
  if (game::is_linear(feature.motif) && is_curved(feature.motif)) one.points = {{-2, 5}, {22, 6}};
  if (area) one.width = 18, one.depth = feature.motif == Motif::ridge ? 7.5 : 9.5;
  if (feature.motif == Motif::mountains) one.width = 24, one.depth = 15;
  if (feature.motif > Motif::bridge && game::is_terrain(feature.motif))
    one.width = feature.motif == Motif::building ? 11 : 7.5;
  if (feature.motif == Motif::river || feature.motif == Motif::ravine) one.width = 7;
  if (game::is_crossing(feature.motif))
    sample.features.insert(sample.features.begin(),
                           {{.motif = Motif::river, .points = {{10, -2}, {10, 13}}, .width = 8}});
  Canvas canvas(sample, 1_pt, game::is_linear(feature.motif) ? 0.8 : area ? 0.7 : 0.55);
  game::is_terrain(feature.motif) ? draw_terrain(canvas, Motif::clear, Motif::zone)
  : feature.motif == Motif::unit  ? draw_troops(canvas)
                                  : draw_marker(canvas, sample.features.back());
  return clipped_swatch(canvas, doc::Path::rectangle(canvas.frame()));
}

// It is drawn as on a board, and then made smaller.
doc::Drawing draw_hex_swatch(const Sketch& sketch, const Sketch::Feature& feature, Length across) {
  constexpr game::Cell middle{2, 2};
  constexpr Length drawn = 36_pt;
  Sketch sample{.map = {.width = 5, .height = 6, .grid = {game::Grid::Kind::flat_hexes, 1, 5, 5}},
                .colours = sketch.colours,
                .fills = sketch.fills,
                .paper = sketch.paper};
  const game::Surface& map = sample.map;
  const std::vector<game::Hexside> edge = {{{1, 2}, {1, 3}}, {{2, 2}, {3, 2}}, {{3, 1}, {3, 2}}};
  Sketch::Feature one = kind_of_feature(feature);
  const bool is_on_edge = !feature.hexsides.empty();
  if (game::is_crossing(feature.motif)) {
    Sketch::Feature& river = sample.features.emplace_back(Sketch::Feature{{.motif = Motif::river}});
    if (is_on_edge) lay_along(map, edge, river);
    if (!is_on_edge) river.cells = {{1, 2}, middle, {3, 1}};
    one.points = {is_on_edge ? map.middle_of({middle, {3, 2}}) : map.centre_of(middle)};
  } else if (is_on_edge && (game::is_linear(feature.motif) || game::is_area(feature.motif))) {
    lay_along(map, edge, one);
  } else if (game::is_linear(feature.motif)) {
    one.cells = {{0, 3}, {1, 2}, middle, {3, 1}, {4, 1}};
  } else if (game::is_area(feature.motif)) {
    one.cells = {middle};
  } else {
    one.points = {map.centre_of(middle)};
  }
  sample.features.push_back(std::move(one));
  const game::MapBox box = game::box_around(map.corners_of(middle)).grown(0.14);
  Canvas canvas(sample, drawn, 1, Canvas::Window{{box.west, box.north}, box.width(), box.height()});
  Points reach = canvas.corners(middle);
  canvas.paint(doc::Path::polygon(reach), canvas.paper(), doc::Stroke{sketch.colours.muted, 0.6_pt});
  draw_terrain(canvas, Motif::clear, Motif::zone);
  if (!game::is_terrain(feature.motif)) draw_marker(canvas, sample.features.back());
  const Point centre = canvas.frame().centre();
  for (Point& corner : reach) corner = centre + (corner - centre) * (is_on_edge ? 1.24 : 1.06);
  doc::Drawing whole = clipped_swatch(canvas, doc::Path::polygon(reach));
  const double scale = across / whole.size.width;
  return {{across, whole.size.height * scale},
          {doc::Layer{std::move(whole.marks), doc::Transform::scale(scale)}}};
}

}  // namespace muster::aids

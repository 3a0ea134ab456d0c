#include "engine/print/map_outline.h"

#include <algorithm>
#include <functional>

#include "aids/map/canvas.h"
#include "aids/map/figure.h"

namespace muster::engine {
namespace {

// As on a page of its own, unless that would leave its cells too small for their numbers.
Length unit_on_screen(const game::Surface& map) {
  const double longest = std::max(map.width, map.height);
  const Length fitted = 220_mm / longest;
  return map.grid.size > 0 ? std::clamp(26_pt / map.grid.size, fitted, 1000_mm / longest) : fitted;
}

std::vector<game::MapPoint> shape_on(const aids::Canvas& canvas, const aids::Sketch::Feature& feature,
                                     Length unit) {
  const bool has_shape = game::is_terrain(feature.motif) || game::is_linear(feature.motif);
  std::vector<game::MapPoint> shape;
  if (!has_shape || (!feature.cells.empty() && !game::is_linear(feature.motif))) return shape;
  for (const Point point : aids::outline_of(canvas, feature))
    shape.push_back({point.x / unit, canvas.sketch.map.height - point.y / unit});
  return shape;
}

}  // namespace

MapOutline map_outline(view::View& view, const game::Map& map, const Design& design) {
  constexpr size_t enough_characters = 30'000'000;
  const aids::Catalogue unread;
  const aids::Supplies supplies{design.theme(),
                                design.pictures(),
                                unread,
                                enough_characters,
                                [&](const page::Asset& picture) { return design.natural_size(picture); },
                                std::bind_front(&impose::Printer::measure, &design.printer())};
  aids::Composer composer(supplies, view);
  const aids::Sketch sketch = aids::sketch_of(composer, map, map.features, map.span);
  const Length unit = unit_on_screen(map);
  aids::Canvas canvas(sketch, unit, 1);
  MapOutline outline{map};
  for (const aids::Sketch::Feature& feature : sketch.features)
    outline.features.push_back({feature, shape_on(canvas, feature, unit)});
  aids::draw_features(canvas, map.grid.columns > 0 && map.grid.references);
  const doc::Drawing drawing = aids::framed(canvas, doc::Stroke{canvas.ink(), 0.5_pt});
  Diagnostics unheeded;
  page::Volume ground;
  ground.pages.push_back(
      {drawing.size, design.printer().draw(drawing, {.language = view.kit().language}, unheeded)});
  outline.ground = std::make_shared<const page::Volume>(std::move(ground));
  return outline;
}

}  // namespace muster::engine

// The plan from which an umpire lays out a table.
#include <algorithm>
#include <cmath>

#include "aids/map/figure.h"
#include "aids/map/setup.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

// "Hill: Spitskop", but not "Ridge: The Ridge".
doc::Text plan_name(Composer& composer, const game::Feature& feature) {
  const doc::Text kind = terrain_name(composer, feature), label = composer.text(feature.label);
  if (lower_case(doc::plain_text(label)).find(lower_case(doc::plain_text(kind))) != std::string::npos)
    return doc::bold(label);
  return label.empty() ? doc::bold(kind) : doc::bold(kind) + ": " + label;
}

// Lines and zones are laid point by point, and anything else by its middle.
std::string plan_places(const game::Map& map, const game::Feature& feature) {
  const bool traced = game::is_linear(feature.motif) || feature.motif == game::Motif::zone;
  std::vector<std::string> places;
  const auto add = [&](game::MapPoint point) {
    places.push_back(distance_text(map, std::clamp(point.x, 0.0, map.width)) + ",\u00A0" +
                     distance_text(map, std::clamp(point.y, 0.0, map.height)));
  };
  for (const game::Cell cell : feature.cells) places.push_back(map.reference_of(cell));
  for (const game::Hexside& side : feature.hexsides) {
    if (map.grid.holds(side.one) && map.grid.holds(side.other)) places.push_back(map.reference_of(side));
  }
  if (places.empty() && (traced || feature.motif == game::Motif::entry))
    std::ranges::for_each(feature.points, add);
  if (places.empty()) add(game::middle_of(map, feature));
  return join(places,
              game::is_linear(feature.motif) || (traced && feature.cells.empty()) ? "\u2002→ " : "; ");
}

std::string plan_size(const game::Map& map, const game::Feature& feature) {
  const auto both = [&](double width, double depth) {
    return distance_text(map, width) + "\u00A0×\u00A0" + distance_text(map, depth);
  };
  if (game::is_linear(feature.motif) || feature.points.size() < 2 || !feature.hexsides.empty()) {
    return !feature.width  ? ""
           : feature.depth ? both(*feature.width, *feature.depth)
                           : distance_text(map, *feature.width);
  }
  if (feature.motif == game::Motif::entry) return "";
  const auto [west, east] = std::ranges::minmax(feature.points, {}, &game::MapPoint::x);
  const auto [south, north] = std::ranges::minmax(feature.points, {}, &game::MapPoint::y);
  const double across = east.x - west.x, down = north.y - south.y;
  const bool between_ends = feature.points.size() == 2 && feature.motif != game::Motif::zone;
  if (!between_ends) return both(across, down);
  return feature.width ? both(std::hypot(across, down), *feature.width)
                       : distance_text(map, std::hypot(across, down));
}

}  // namespace

doc::Blocks terrain_plan(Composer& composer, const game::Map& map) {
  const game::Words& words = composer.words();
  const std::vector<game::Feature> ground = fixed_features(map);
  Sketch sketch = sketch_of(composer, map, ground, map.span);
  sketch.measured = true;
  doc::Table table{.columns = {{}, {.stretch = 1}, {doc::Align::right}},
                   .header = {{{words.terrain}, {words.from_edges}, {words.size}}},
                   .span = map.span};
  for (const game::Feature& feature : ground) {
    if (feature.motif != game::Motif::label)
      table.rows.push_back(
          {{plan_name(composer, feature)}, {plan_places(map, feature)}, {plan_size(map, feature)}});
  }
  doc::Blocks blocks = {figure_of(composer, std::move(sketch), 0.62, map.legend)};
  if (!table.rows.empty()) blocks.emplace_back(std::move(table));
  return blocks;
}

}  // namespace muster::aids

#include "game/maps.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"

namespace muster::game {

const std::vector<std::string>& motif_names() {
  static const std::vector<std::string> names = {
      "clear",  "field",     "marsh",      "hill",    "ridge",  "mountains", "lake",   "sea",
      "scrub",  "woods",     "rocks",      "village", "town",   "ravine",    "stream", "river",
      "ford",   "track",     "road",       "railway", "wall",   "fence",     "wire",   "border",
      "bridge", "building",  "blockhouse", "redoubt", "corral", "zone",      "line",   "arrow",
      "entry",  "objective", "point",      "unit",    "label"};
  return names;
}

std::optional<Motif> motif_named(const std::string& name) {
  const auto found = std::ranges::find(motif_names(), lower_case(name));
  return found == motif_names().end() ? std::nullopt
                                      : std::optional(static_cast<Motif>(found - motif_names().begin()));
}

std::vector<std::string> Feature::names() const {
  if (unit || piece) return {unit ? unit.id : piece.id};
  const std::string where = !cells.empty()   ? fmt::format("{} {}", cells[0].column, cells[0].row)
                            : points.empty() ? ""
                                             : fmt::format("{}, {}", points[0].x, points[0].y);
  return {id, label.words(), type.id + " at " + where};
}

const Feature* Map::feature_named(std::string_view name) const {
  const auto found = std::ranges::find_if(features, [&](const Feature& feature) {
    return feature.id == name || (!feature.label.empty() && feature.label.words() == name);
  });
  return found == features.end() ? nullptr : &*found;
}

MapBox box_of(const Surface& map, const Feature& feature) {
  std::vector<MapPoint> points = feature.points;
  for (const Cell cell : feature.cells) points.push_back(map.centre_of(cell));
  return box_around(points);
}

MapPoint middle_of(const Surface& map, const Feature& feature) {
  const MapBox box = box_of(map, feature);
  return {(box.west + box.east) / 2, (box.south + box.north) / 2};
}

}  // namespace muster::game

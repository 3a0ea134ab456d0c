#include "check/maps.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/strings.h"
#include "game/deployment.h"

namespace muster::check {
namespace {

using game::MapPoint;
using game::Motif;

// A road or hill may run off the edge, but some of it must show.
void check_placement(const game::Map& map, const game::Feature& feature, Diagnostics& diagnostics) {
  const bool is_on_field = map.grid.is_field && game::is_terrain(feature.motif);
  const game::MapBox room = is_on_field ? map.ground() : game::MapBox{0, 0, map.width, map.height};
  if (feature.place || feature.points.empty() || room.touches(game::box_around(feature.points))) return;
  const std::string what = feature.unit    ? fmt::format("the unit '{}'", feature.unit.id)
                           : feature.piece ? fmt::format("the counter '{}'", feature.piece.id)
                                           : "this " + feature.type.id;
  diagnostics.add(Code::off_map, feature.points_span,
                  fmt::format("{} lies off the {}map '{}'", what, is_on_field ? "hexes of the " : "", map.id),
                  is_on_field ? fmt::format("they run from [{:.4g}, {:.4g}] to [{:.4g}, {:.4g}]", room.west,
                                            room.south, room.east, room.north)
                              : fmt::format("places run from [0, 0] at the south-west corner to [{}, {}]",
                                            map.width, map.height));
}

struct Stretch {
  MapPoint from, to;
};

std::optional<MapPoint> meeting_of(const Stretch& one, const Stretch& other) {
  constexpr double slack = 1e-6;
  const auto cross = [](MapPoint a, MapPoint b) { return a.x * b.y - a.y * b.x; };
  const auto way = [](MapPoint from, MapPoint to) { return MapPoint{to.x - from.x, to.y - from.y}; };
  const MapPoint run = way(one.from, one.to), other_run = way(other.from, other.to),
                 apart = way(one.from, other.from);
  const double turn = cross(run, other_run);
  if (std::abs(turn) <= slack * (run.x * run.x + run.y * run.y)) return std::nullopt;
  const double along = cross(apart, other_run) / turn, other_along = cross(apart, run) / turn;
  if (std::min(along, other_along) < -slack || std::max(along, other_along) > 1 + slack) return std::nullopt;
  return MapPoint{one.from.x + run.x * along, one.from.y + run.y * along};
}

// Rivers and bridges are filed by the hexes that they touch, so that a road meets only those near it.
class Crossings {
 public:
  explicit Crossings(const game::Map& map) : map_(map) {
    for (const game::Feature& feature : map.features) {
      if (feature.motif == Motif::river)
        walk(feature, [&](const Stretch& stretch, game::Cell cell) { rivers_[cell].push_back(stretch); });
      if (!game::is_crossing(feature.motif)) continue;
      for (const MapPoint point : points_of(feature)) {
        for (const game::Cell cell : around(point)) bridges_[cell].push_back(point);
      }
    }
  }

  void check(const game::Feature& road, Diagnostics& diagnostics) {
    std::set<std::string> noted;
    walk(road, [&](const Stretch& stretch, game::Cell cell) {
      for (const Stretch& river : rivers_[cell]) {
        const std::optional<MapPoint> at = ++work_ < most_work ? meeting_of(stretch, river) : std::nullopt;
        if (!at || !map_.grid.holds(map_.cell_at(*at)) || is_bridged(*at)) continue;
        const std::string place = name_of(*at);
        if (!noted.insert(place).second) continue;
        diagnostics.add(
            Code::unbridged, road.points_span,
            fmt::format("this {} crosses a river at {}, where there is no bridge", road.type.id, place),
            fmt::format(R"(add {{ type = "bridge", at = "{}" }}, or a ford)", place));
      }
    });
  }

 private:
  static constexpr size_t most_work = 2'000'000;

  std::vector<MapPoint> points_of(const game::Feature& feature) const {
    std::vector<MapPoint> points = feature.points;
    for (const game::Cell cell : feature.cells) points.push_back(map_.centre_of(cell));
    return points;
  }

  std::vector<game::Cell> around(MapPoint point) const {
    std::vector<game::Cell> cells = map_.grid.neighbours_of(map_.cell_at(point));
    cells.push_back(map_.cell_at(point));
    return cells;
  }

  // Each stretch, with each hex that it passes through or beside.
  void walk(const game::Feature& line, const std::function<void(const Stretch&, game::Cell)>& visit) {
    const std::vector<MapPoint> points = points_of(line);
    for (size_t i = 1; i < points.size(); ++i) {
      const MapPoint from = points[i - 1], to = points[i];
      const double steps = std::ceil(std::hypot(to.x - from.x, to.y - from.y) / map_.grid.size) + 1;
      std::set<game::Cell> cells;
      for (int step = 0; step <= steps && (work_ += 10) < most_work; ++step) {
        for (const game::Cell cell :
             around({from.x + (to.x - from.x) * step / steps, from.y + (to.y - from.y) * step / steps}))
          cells.insert(cell);
      }
      for (const game::Cell cell : cells) visit({from, to}, cell);
    }
  }

  double hexes_between(MapPoint a, MapPoint b) const {
    return std::hypot(a.x - b.x, a.y - b.y) / map_.grid.size;
  }

  // The middle of the next hexside is 0.5 away.
  bool is_bridged(MapPoint at) {
    return std::ranges::any_of(bridges_[map_.cell_at(at)],
                               [&](MapPoint bridge) { return hexes_between(bridge, at) < 0.45; });
  }

  std::string name_of(MapPoint at) const {
    const game::Cell cell = map_.cell_at(at);
    for (const game::Cell other : map_.grid.neighbours_of(cell)) {
      const game::Hexside side = game::Hexside::between(cell, other);
      if (map_.grid.holds(other) && hexes_between(map_.middle_of(side), at) < 0.25)
        return map_.reference_of(side);
    }
    return map_.reference_of(cell);
  }

  const game::Map& map_;
  std::map<game::Cell, std::vector<Stretch>> rivers_;
  std::map<game::Cell, std::vector<MapPoint>> bridges_;
  size_t work_ = 0;
};

bool looks_like_cell(const std::string& place, const game::Grid& grid) {
  const size_t letters = std::ranges::find_if_not(place, is_letter) - place.begin();
  return letters < place.size() && std::all_of(place.begin() + letters, place.end(), is_digit) &&
         (grid.has_hexes() ? letters == 0 : grid.size > 0 && letters > 0 && letters < 3);
}

// Any other words are the author's own, such as "Optional", unless they are nearly the name of a place.
void check_setup(const game::Placement& placement, const game::Map& map,
                 const std::vector<std::string>& names, Diagnostics& diagnostics) {
  if (looks_like_cell(placement.place, map.grid)) {
    diagnostics.add(
        {Code::off_map, placement.span,
         fmt::format("this counter is set up in {}, which is off the map '{}'", placement.place, map.id),
         "its cells run from " + map.range_of_cells(),
         placement.set->checks_setup ? Severity::error : Severity::warning});
  } else if (std::ranges::count(names, name_key(placement.place), name_key) == 0 &&
             is_misspelling(placement.place, names)) {
    diagnostics.add({Code::no_match, placement.span,
                     fmt::format("the map '{}' has no place '{}'", map.id, placement.place),
                     did_you_mean(placement.place, names),
                     placement.set->checks_setup ? Severity::warning : Severity::note});
  }
}

}  // namespace

void check_maps(const game::Game& game, Diagnostics& diagnostics) {
  for (const game::Map& map : game.all(game::kinds::map)) {
    if (map.broken) continue;
    for (const game::Feature& feature : map.features) check_placement(map, feature, diagnostics);
    if (!map.grid.has_hexes()) continue;
    Crossings crossings(map);
    for (const game::Feature& feature : map.features) {
      if (feature.motif == Motif::road || feature.motif == Motif::railway)
        crossings.check(feature, diagnostics);
    }
  }
}

void check_setups(const game::Items& items, Diagnostics& diagnostics) {
  const auto unit_of = [&](const std::string& id) {
    return static_cast<const game::Unit*>(items.list(game::kinds::unit).find(id));
  };
  for (const game::PieceSet& set : items.all(game::kinds::counters)) {
    const auto* map = static_cast<const game::Map*>(items.list(game::kinds::map).find(set.map.id));
    if (set.broken || map == nullptr || map->broken) continue;
    std::vector<std::string> names;
    for (const game::Feature& feature : map->features)
      names.insert(names.end(), {feature.id, feature.label.words()});
    for (const game::Map::Block& block : map->blocks) names.push_back(block.title.words());
    std::erase(names, "");
    std::set<std::string> met;
    for (const game::Placement& placement : game::placements_of(set, map, unit_of)) {
      if (!placement.at && !placement.place.empty() && met.insert(placement.place).second)
        check_setup(placement, *map, names, diagnostics);
    }
  }
}

}  // namespace muster::check

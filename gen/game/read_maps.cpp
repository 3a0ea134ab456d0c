// [terrain] and [maps].
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <set>

#include "base/strings.h"
#include "game/loader.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

double coordinate_of(const TomlValue& value) {
  constexpr int farthest = 1'000'000;
  const Rational number = value.as_number();
  if (abs(number) > farthest)
    throw Error(Code::limit, value.span(), "this is over the limit of 1,000,000", "use larger units");
  return number.get_d();
}

std::optional<double> extent_in(TomlTable& table, std::string_view key) {
  constexpr double least = 0.001;
  std::optional<double> extent;
  table.with(key, [&](const TomlValue& value) {
    if (coordinate_of(value) < least) value.reject("a size above 0", "give it in the map's units");
    extent = coordinate_of(value);
  });
  return extent;
}

std::optional<Look> look_named(const std::string& name) {
  const auto found = std::ranges::find(look_names(), lower_case(name));
  return found == look_names().end() ? std::nullopt
                                     : std::optional(static_cast<Look>(found - look_names().begin()));
}

MapPoint point_of(const TomlValue& value) {
  if (!value.is(TomlValue::Kind::list) || value.items.size() != 2) {
    value.reject("a place like [12, 30]", "give the distance from the west edge, then from the south edge");
  }
  return {coordinate_of(value.items[0]), coordinate_of(value.items[1])};
}

Cell cell_of(const TomlValue& value, const Map& map) {
  if (const auto cell = map.cell_named(value.as_text().text())) return *cell;
  if (map.broken) return {};
  throw Error(Code::unknown_name, value.span(),
              fmt::format("the map '{}' has no cell '{}'", map.id, value.source.text()),
              map.grid.kind == Grid::Kind::none
                  ? "give the map a 'grid' or 'hexes'"
                  : fmt::format("its cells run from {} to {}", map.reference_of({0, 0}),
                                map.reference_of({map.grid.columns - 1, map.grid.rows - 1})));
}

// A name is left for later, since it may be defined further on.
void read_at(const TomlValue& value, Feature& feature) {
  feature.points_span = value.span();
  if (value.is(TomlValue::Kind::list)) return feature.points.push_back(point_of(value));
  feature.place = {value.as_text().text(), value.span()};
}

void read_feature_type(Loader& loader, TomlTable& table, Feature& feature) {
  const bool is_unit = table.find("unit") != nullptr;
  const bool may_be_unit = std::ranges::any_of(
      table.others(), [](const TomlValue* other) { return is_misspelling(other->key, {"unit"}); });
  if (!is_unit && !may_be_unit) table.require("type");
  if (is_unit) feature.look = Look::unit;
  table.with("type", [&](const TomlValue& type) {
    feature.type = {type.as_text().text(), type.span()};
    const Terrain* terrain = find_id(loader.game.terrain, feature.type.id);
    const auto look = terrain != nullptr ? terrain->look : look_named(feature.type.id);
    if (look) {
      feature.look = *look;
      if (terrain == nullptr) feature.type.id = lower_case(feature.type.id);
      return;
    }
    std::vector<std::string> known = ids_of(loader.game.terrain);
    known.insert(known.end(), look_names().begin(), look_names().end());
    const Hint nearest = did_you_mean(feature.type.id, known);
    throw Error(
        Code::unknown_name, type.span(), fmt::format("there is no kind of feature '{}'", feature.type.id),
        nearest.empty() ? "define it under [terrain], or choose " + join_words(known, "or") : nearest);
  });
}

void check_feature_shape(TomlTable& table, const Feature& feature) {
  if (!table.is_sound()) return;
  const size_t points = feature.points.size() + (feature.place ? 1 : 0);
  if (points == 0 && feature.cells.empty()) {
    // An unknown key is likely to be an attempt at the place, and is reported as such.
    if (table.others().empty()) table.require(is_linear(feature.look) ? "points" : "at");
  } else if (is_linear(feature.look) && std::max(points, feature.cells.size()) < 2) {
    table.report(Code::type, feature.points_span,
                 fmt::format("a {} needs at least two points", feature.type.id),
                 "write points = [[0, 10], [24, 12]]");
  }
}

std::vector<Feature> read_feature(Loader& loader, const TomlValue& value, const Map& map) {
  TomlTable table = loader.inner(value, "a map feature");
  Feature feature{
      .span = value.span(), .id = table.string("id"), .audience = loader.audience(table.find("audience"))};
  read_feature_type(loader, table, feature);
  feature.label = plain(table, "label");
  table.exclusive("at", "points");
  table.exclusive("at", "cells");
  table.exclusive("points", "cells");
  for (const char* key : {"points", "cells"})
    table.with(key, [&](const TomlValue& list) { feature.points_span = list.span(); });
  table.with("at", [&](const TomlValue& at) { read_at(at, feature); });
  table.each("points", [&](const TomlValue& point) { feature.points.push_back(point_of(point)); });
  table.each("cells", [&](const TomlValue& cell) { feature.cells.push_back(cell_of(cell, map)); });
  loader.count_printed(1 + feature.points.size() + feature.cells.size(), "points on maps", feature.span);
  feature.width = extent_in(table, "width");
  feature.depth = extent_in(table, "depth");
  feature.facing = bearing_in(table, "facing");
  feature.contours = table.integer("contours", 1, 8).value_or(feature.contours);
  feature.side = loader.known(table, "side", Kind::side);
  const auto unit = table.text("unit");
  check_feature_shape(table, feature);
  if (!table.finish()) return {};
  if (!unit) return {feature};
  std::vector<Feature> placed;
  for (const Unit* member : units_named(loader, *unit)) {
    loader.count_printed(1, "points on maps", feature.span);
    placed.push_back(feature);
    placed.back().unit = {member->id, unit->span()};
    placed.back().side = member->side;
  }
  return placed;
}

bool goes_by(const Feature& feature, const std::string& name) {
  return feature.id == name || feature.label.words() == name;
}

bool is_placed(const Feature& feature) { return !feature.points.empty() || !feature.cells.empty(); }

// The feature that `at` names, or null if it names none.
const Feature* host_of(const Map& map, const Feature& feature) {
  const auto found = std::ranges::find_if(map.features, [&](const Feature& other) {
    return &other != &feature && is_placed(other) && goes_by(other, feature.place.id);
  });
  return found == map.features.end() ? nullptr : &*found;
}

[[noreturn]] void reject_place(const Map& map, const Name& place) {
  std::vector<std::string> names = ids_of(map.features);
  for (const Feature& other : map.features) names.push_back(other.label.words());
  const Hint nearest = std::ranges::count(names, place.id) > 0
                           ? "that feature has no place of its own, so write its 'at' here too"
                           : did_you_mean(place.id, names);
  throw Error(
      Code::unknown_name, place.span, fmt::format("the map '{}' has no place '{}'", map.id, place.id),
      nearest.empty() ? "name a feature's id or label, or a cell, or give distances like [12, 30]" : nearest);
}

void resolve_place(const Game& game, const Map& map, Feature& feature) {
  const Name& place = feature.place;
  const Feature* found = host_of(map, feature);
  if (found == nullptr) reject_place(map, place);
  const Unit* unit = find_id(game.units, feature.unit.id);
  if (game.would_leak(feature.audience, found->audience) && game.would_leak(map.audience, found->audience) &&
      (unit == nullptr || game.would_leak(unit->audience, found->audience))) {
    throw Error(Code::secret_leak, place.span,
                fmt::format("this shows where the secret place '{}' is", place.id),
                "give this feature the same audience");
  }
  feature.points.push_back(middle_of(map, *found));
}

// Those in cells come first, so that others can stand at them. `lost` names the features that had faults.
void resolve_places(Loader& loader, Map& map, std::set<std::string> lost) {
  for (Feature& feature : map.features) {
    const auto cell = feature.place ? map.cell_named(feature.place.id) : std::nullopt;
    if (cell && host_of(map, feature) == nullptr) feature.points.push_back(map.centre_of(*cell));
  }
  for (Feature& feature : map.features) {
    if (is_placed(feature) || lost.contains(feature.place.id)) continue;
    if (!loader.diagnostics().attempt([&] { resolve_place(loader.game, map, feature); }))
      lost.insert({feature.id, feature.label.words()});
  }
}

// As many whole hexes as fit along the two directions of the grid.
void count_hexes(Map& map) {
  constexpr double slack = 1e-6;
  const bool flat = map.grid.kind == Grid::Kind::flat_hexes;
  const double radius = map.grid.size / std::numbers::sqrt3;
  const double staggered =
      std::floor(((flat ? map.width : map.height) - radius / 2) / (1.5 * radius) + slack);
  const double straight = std::floor((flat ? map.height : map.width) / map.grid.size - 0.5 + slack);
  map.grid.columns =
      static_cast<int>(std::clamp<double>(flat ? staggered : straight, 1, most_printed_things + 1));
  map.grid.rows =
      static_cast<int>(std::clamp<double>(flat ? straight : staggered, 1, most_printed_things + 1));
}

void read_grid(Loader& loader, TomlTable& table, Map& map) {
  table.exclusive("grid", "hexes");
  const bool pointy = table.option<size_t>("hex_top", {"flat", "pointy"}) == 1;
  map.grid.references = table.boolean("references").value_or(true);
  if (const auto size = extent_in(table, "grid")) {
    const auto cells = [&](double length) {
      return static_cast<int>(
          std::clamp<double>(std::ceil(length / *size - 1e-6), 1, most_printed_things + 1));
    };
    map.grid = {Grid::Kind::squares, *size, cells(map.width), cells(map.height), map.grid.references};
  }
  if (const auto size = extent_in(table, "hexes")) {
    map.grid.kind = pointy ? Grid::Kind::pointy_hexes : Grid::Kind::flat_hexes;
    map.grid.size = *size;
    count_hexes(map);
  }
  loader.count_printed(static_cast<size_t>(map.grid.columns) * map.grid.rows, "hexes and squares", map.span);
}

void read_printings(TomlTable& table, Map& map) {
  if (table.find("print") != nullptr) map.page = false;
  table.each("print", [&](const TomlValue& way) {
    const size_t choice = way.as_option({"page", "setup", "tiles"});
    if (choice == 2 && !table_length(map.units))
      way.reject("a map in inches, centimetres or feet", "only a table can be printed at true size");
    (choice == 0 ? map.page : choice == 1 ? map.setup : map.tiles) = true;
  });
}

}  // namespace

std::optional<double> bearing_in(TomlTable& table, std::string_view key) {
  std::optional<double> bearing;
  table.with(key, [&](const TomlValue& value) {
    constexpr double eighth = 45;
    const std::vector<std::string> initials = {"n", "ne", "e", "se", "s", "sw", "w", "nw"};
    const auto initial = std::ranges::find(initials, lower_case(value.source.text()));
    bearing = parse_rational(value.source.text()) ? coordinate_of(value)
              : initial != initials.end()
                  ? eighth * (initial - initials.begin())
                  : eighth * value.as_option({"north", "north-east", "east", "south-east", "south",
                                              "south-west", "west", "north-west"});
  });
  return bearing;
}

void read_terrain(Loader& loader, const Entry& entry) {
  Terrain terrain;
  TomlTable table = loader.open(entry, terrain);
  const auto own_look = look_named(entry.id);
  if (!own_look) table.require("like");
  terrain.look = table.option<Look>("like", look_names()).value_or(own_look.value_or(terrain.look));
  terrain.effect = plain(table, "effect");
  terrain.colour = table.text("colour").value_or(SourceText());
  terrain.icon = name_in(table, "icon");
  loader.close(table, terrain);
  loader.game.terrain.push_back(std::move(terrain));
}

void read_map(Loader& loader, const Entry& entry) {
  constexpr size_t most_features = 5000;
  Map map;
  TomlTable table = loader.open(entry, map);
  table.require("width");
  table.require("height");
  map.width = extent_in(table, "width").value_or(1);
  map.height = extent_in(table, "height").value_or(1);
  map.units = units_in(table).value_or(loader.game.kit.units);
  map.north = bearing_in(table, "north").value_or(0);
  read_grid(loader, table, map);
  read_printings(table, map);
  // Without its size or its grid, a map's cells are unknown.
  map.broken = !table.is_sound() || table.find("width") == nullptr || table.find("height") == nullptr;
  std::set<std::string> lost;
  table.each("features", [&](const TomlValue& value) {
    const std::vector<Feature> features = read_feature(loader, value, map);
    for (const TomlValue& key : value.items) {
      if (features.empty() && key.key != "at") lost.insert(key.source.text());
    }
    map.features.insert(map.features.end(), features.begin(), features.end());
  });
  if (map.features.size() > most_features)
    throw Error(Code::limit, entry.span, "this map is over the limit of 5,000 features", "use fewer");
  if (!map.broken) resolve_places(loader, map, std::move(lost));
  std::erase_if(map.features, std::not_fn(is_placed));
  loader.close(table, map, {"width", "height"});
  loader.game.maps.push_back(std::move(map));
}

}  // namespace muster::game

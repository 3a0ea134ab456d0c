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

const Keys terrain_keys{"a terrain",
                        {&item_keys},
                        {
                            Key("like", Type::choice, "The built-in kind that a new one is drawn like.")
                                .among(join(motif_names(), " ")),
                            Key("effect", Type::text, "What it does in the game. The legend prints it."),
                            Key("colour", Type::colour, "Its own colour."),
                            Key("icon", Type::icon, "An [icon](themes.md) to scatter over it."),
                        }};

const Keys feature_keys{
    "a map feature",
    {},
    {
        Key("type", Type::id, "A kind from the table below, or one of your own terrains.")
            .among(join(motif_names(), " "))
            .naming("terrain"),
        Key("unit", Type::id, "Or a unit, or a whole side, to stand here.").naming("units"),
        Key("at", Type::any, "A place, a cell, or another feature's `id` or `label`."),
        Key("points", Type::list, "Or the places of an outline or a line. A handful is enough."),
        Key("cells", Type::list, "Or the squares or hexes that it fills or runs through."),
        Key("width", Type::number, "Across a thing that stands `at` a place, or of a river, road or wall."),
        Key("depth", Type::number, "The other way."),
        bearing_key("facing",
                    R"(Degrees clockwise from the top, or a point such as `"south-east"` or `"SE"`.)"),
        Key("contours", Type::integer, "Of a hill or ridge.").within(1, 8).or_else("3"),
        Key("label", Type::text, "Its name on the map."),
        Key("id", Type::text, "What `at` calls it."),
        Key("side", Type::id, "Whose colour it has.").naming("sides"),
        Key("audience", Type::audience, "Who may see it."),
    }};

const Keys map_keys{
    "a map",
    {&item_keys},
    {
        Key("width", Type::number, "From left to right.").required(),
        Key("height", Type::number, "From bottom to top.").required(),
        units_key("The default is the kit's."),
        bearing_key("north", "Where north lies, in degrees clockwise from the top."),
        Key("grid", Type::number,
            "The side of a grid's squares. Their references run from `A1` at the top left."),
        Key("hexes", Type::number,
            "Or the width of a hex, across its flats. They are numbered by column and row, from `0101`."),
        Key("hex_top", Type::choice, "Which way hexes stand.").among("flat pointy").or_else("flat"),
        Key("references", Type::boolean, "False leaves the grid unnumbered.").or_else("true"),
        Key("print", Type::list,
            "Any of `page` (the default), `setup` for a plan with measurements from the edges, and `tiles` "
            "for sheets to play on at true size. `{{ show ID }}` makes it a figure.")
            .among("page setup tiles"),
        Key("features", Type::list, "What is on it, in any order.").holding(feature_keys),
    }};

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
  if (is_unit) feature.motif = Motif::unit;
  table.with("type", [&](const TomlValue& type) {
    feature.type = {type.as_text().text(), type.span()};
    const Terrain* terrain = loader.get(kinds::terrain, feature.type.id);
    const auto motif = terrain != nullptr ? terrain->motif : motif_named(feature.type.id);
    if (motif) {
      feature.motif = *motif;
      feature.is_built_in = terrain == nullptr || std::ranges::count(motif_names(), terrain->id) > 0;
      feature.built_in_motif = feature.is_built_in ? motif_named(feature.type.id).value() : *motif;
      if (terrain == nullptr) feature.type.id = lower_case(feature.type.id);
      return;
    }
    std::vector<std::string> known = ids_of(loader.all(kinds::terrain));
    known.insert(known.end(), motif_names().begin(), motif_names().end());
    const Hint nearest = did_you_mean(feature.type.id, known);
    throw Error(
        Code::unknown_name, type.span(), fmt::format("there is no kind of feature '{}'", feature.type.id),
        nearest.empty() ? "define it under [terrain], or choose " + join_words(known, "or") : nearest);
  });
}

void check_feature_shape(Loader& loader, TomlTable& table, const Feature& feature) {
  if (!table.is_sound()) return;
  const size_t points = feature.points.size() + (feature.place ? 1 : 0);
  // Those who may not know of a terrain see the built-in kind of its name.
  const Terrain* terrain = loader.get(kinds::terrain, feature.type.id);
  const bool needs_line =
      is_linear(feature.motif) ||
      (terrain != nullptr && !terrain->audience.is_everyone() && is_linear(feature.built_in_motif));
  if (points == 0 && feature.cells.empty()) {
    // An unknown key is likely to be an attempt at the place, and is reported as such.
    if (table.others().empty()) table.require(needs_line ? "points" : "at");
  } else if (needs_line && std::max(points, feature.cells.size()) < 2) {
    table.report(Code::type, feature.points_span,
                 fmt::format("a {} needs at least two points", feature.type.id),
                 "write points = [[0, 10], [24, 12]]");
  }
}

std::vector<Feature> read_feature(Loader& loader, const TomlValue& value, const Map& map) {
  TomlTable table = loader.inner(value, feature_keys);
  Feature feature{.span = value.span(),
                  .id = table.get<std::string>("id"),
                  .audience = loader.audience(table.find("audience"))};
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
  table.read("contours", feature.contours);
  feature.side = loader.known(table, "side", kinds::side);
  const auto unit = table.get<std::optional<SourceText>>("unit");
  check_feature_shape(loader, table, feature);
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

void resolve_place(Loader& loader, const Map& map, Feature& feature) {
  const Name& place = feature.place;
  const Feature* found = host_of(map, feature);
  if (found == nullptr) reject_place(map, place);
  const Unit* unit = loader.get(kinds::unit, feature.unit.id);
  if (loader.would_leak(feature.audience, found->audience) &&
      loader.would_leak(map.audience, found->audience) &&
      (unit == nullptr || loader.would_leak(unit->audience, found->audience))) {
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
    if (!loader.diagnostics().attempt([&] { resolve_place(loader, map, feature); }))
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
  const bool pointy = table.chooses("hex_top", "pointy");
  table.read("references", map.grid.references);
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
  const TomlValue* ways = table.find("print");
  if (ways == nullptr || ways->is(TomlValue::Kind::boolean)) return;
  map.page = false;
  table.each("print", [&](const TomlValue& way) {
    const size_t choice = way.as_choice(table.key("print"));
    if (choice == 2 && !table_length(map.units))
      way.reject("a map in inches, centimetres or feet", "only a table can be printed at true size");
    (choice == 0 ? map.page : choice == 1 ? map.setup : map.tiles) = true;
  });
}

void read_terrain(Loader& loader, const Entry& entry) {
  Terrain terrain;
  TomlTable table = loader.open(entry, terrain);
  const auto own_motif = motif_named(entry.id);
  if (!own_motif) table.require("like");
  terrain.motif = own_motif.value_or(terrain.motif);
  table.read("like", terrain.motif);
  terrain.effect = plain(table, "effect");
  terrain.colour = table.text("colour");
  terrain.icon = name_in(table, "icon");
  loader.close(table, terrain);
  loader.add(std::move(terrain));
}

void read_map(Loader& loader, const Entry& entry) {
  constexpr size_t most_features = 5000;
  Map map;
  TomlTable table = loader.open(entry, map);
  map.width = extent_in(table, "width").value_or(1);
  map.height = extent_in(table, "height").value_or(1);
  map.units = loader.kit().units;
  table.read("units", map.units);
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
  // Whether a place gives a secret away depends on the audiences that a house rule inherits.
  loader.keep_former_secrets(map);
  if (!map.broken) resolve_places(loader, map, std::move(lost));
  std::erase_if(map.features, std::not_fn(is_placed));
  loader.close(table, map, {"width", "height"});
  loader.add(std::move(map));
}

}  // namespace

const KindOf<Terrain> kinds::terrain({.section = "terrain",
                                      .noun = "terrain",
                                      .help = "Kinds of ground, and their effects.",
                                      .keys = &terrain_keys,
                                      .read = read_terrain});
const KindOf<Map> kinds::map({.section = "maps",
                              .noun = "map",
                              .help = "Tables and campaign maps.",
                              .keys = &map_keys,
                              .read = read_map,
                              .ids = Kind::Namespace::rules_language});

std::optional<double> bearing_in(TomlTable& table, std::string_view key) {
  std::optional<double> bearing;
  table.with(key, [&](const TomlValue& value) {
    constexpr double eighth = 45;
    bearing =
        parse_rational(value.source.text()) ? coordinate_of(value) : eighth * value.as_choice(table.key(key));
  });
  return bearing;
}

}  // namespace muster::game

// [terrain] and [maps].
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "base/strings.h"
#include "game/cell_reader.h"
#include "game/profiles.h"
#include "game/surface_reader.h"
#include "game/terrain_grid.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

const Keys terrain_keys{
    "a terrain",
    {&item_keys},
    {
        Key("like", Type::choice, "The built-in kind that a new one is drawn like.")
            .among(join(motif_names(), " ")),
        Key("effect", Type::text, "What it does in the game. The legend prints it."),
        Key("colour", Type::colour, "Its own colour."),
        Key("icon", Type::icon, "An [icon](themes.md) to scatter over it."),
        Key("stats", Type::table,
            "Its costs and shifts, for steps and for the [terrain effects chart](boards.md#terrain-effects).")
            .holding_named(unit_stat_keys),
        Key("letter", Type::text,
            "What stands for it in a map's `file`. The default is its initial, if no other kind of ground "
            "has that."),
    }};

const Keys feature_keys{
    "a map feature",
    {&cell_keys},
    {
        Key("type", Type::id, "A kind from the table below, or one of your own terrains.")
            .among(join(motif_names(), " "))
            .naming("terrain"),
        Key("unit", Type::id, "Or a unit, or a whole side, to stand here.").naming("units"),
        Key("piece", Type::text, "Or the title of one of the kit's counters, drawn as it prints."),
        Key("at", Type::any, "A place, a cell, a hexside, or another feature's `id` or `label`."),
        Key("points", Type::list, "Or the places of an outline or a line. A handful is enough."),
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

const Keys board_block_keys{
    "a block on a board",
    {},
    {
        Key("title", Type::text, "Its heading."),
        Key("text", Type::markdown, "Its content. With none, it is a box to hold counters."),
        Key("aside", Type::text, "At the right of the heading."),
        Key("icon", Type::icon, "Before the heading."),
        Key("rule", Type::id, "The rule whose number stands beside the heading.").naming("rules"),
        Key("colour", Type::colour, "Of its band."),
        Key("points", Type::list, "Two opposite corners, to place it yourself."),
        Key("audience", Type::audience, "Who may see it."),
    }};

const Keys map_keys{
    "a map",
    {&item_keys, &surface_keys},
    {
        Key("width", Type::number, "From left to right. Only a field of hexes can do without it."),
        Key("height", Type::number, "From bottom to top. Likewise."),
        Key("print", Type::list,
            "Any of `page`, `setup`, `tiles` and `poster`. The default is `page`, or all four for a field of "
            "hexes. `{{ show ID }}` makes it a figure.")
            .among("page setup tiles poster"),
        Key("cartouche", Type::boolean,
            "False keeps its `title` off the ground, where it would stand in an empty corner.")
            .or_else("true"),
        Key("legend", Type::boolean, "False leaves out its legend.").or_else("true"),
        Key("features", Type::list, "What is on it, in any order.").holding(feature_keys),
        Key("file", Type::file,
            "A spreadsheet with a [letter for each cell's terrain](boards.md#terrain-from-a-spreadsheet)."),
        sheet_key(),
        Key("blocks", Type::list,
            "What stands [beside a field of hexes](boards.md#around-the-hexes): ids to show, or blocks.")
            .holding(board_block_keys),
    }};

// A name is left for later, since it may be defined further on.
void read_at(const TomlValue& value, Feature& feature) {
  if (value.is(TomlValue::Kind::list)) return feature.points.push_back(point_of(value));
  feature.place = {value.as_text().text(), value.span()};
}

MapPoint point_or_cell(const TomlValue& value, const CellReader& cells) {
  const bool is_name = value.is(TomlValue::Kind::text);
  const auto named = is_name ? cells.place_of({value.source.text(), value.span()}) : std::nullopt;
  return named ? *named : point_of(value);
}

void read_feature_type(Loader& loader, TomlTable& table, Feature& feature) {
  table.exclusive("unit", "piece");
  feature.piece = name_in(table, "piece");
  const bool is_unit = table.find("unit") != nullptr || feature.piece;
  const bool may_be_unit = std::ranges::any_of(table.others(), [](const TomlValue* other) {
    return is_misspelling(other->key, {"unit", "piece"});
  });
  if (!is_unit && !may_be_unit) table.require("type");
  if (is_unit) feature.motif = Motif::unit;
  table.with("type", [&](const TomlValue& type) { read_motif(loader, type, feature); });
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
  const CellReader cells(loader, map, map);
  cells.read(table, feature);
  table.with("at", [&](const TomlValue& at) { read_at(at, feature); });
  table.each("points",
             [&](const TomlValue& point) { feature.points.push_back(point_or_cell(point, cells)); });
  loader.count_printed(1 + (feature.hexsides.empty() ? feature.points.size() : 0), "points on maps",
                       feature.span);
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
  if (found == nullptr) {
    // It has the form of a hexside, or else is no place at all.
    CellReader(loader, map, map).place_of(place);
    reject_place(map, place);
  }
  const Unit* unit = loader.get(kinds::unit, feature.unit.id);
  if (loader.would_leak(feature.audience, found->audience) &&
      loader.would_leak(map.audience, found->audience) &&
      (unit == nullptr || loader.would_leak(unit->audience, found->audience))) {
    throw Error(Code::secret_leak, place.span,
                fmt::format("this shows where the secret place '{}' is", place.id),
                "give this feature the same audience");
  }
  // The middle of a town of several hexes may be on a hexside.
  const bool takes_cell = feature.motif == Motif::unit && map.grid.has_hexes() && !found->cells.empty();
  feature.points.push_back(takes_cell ? map.centre_of(found->cells.front()) : middle_of(map, *found));
}

// Those in cells come first, so that others can stand at them. `lost` names the features that had faults.
void resolve_places(Loader& loader, Map& map, std::set<std::string> lost) {
  std::set<std::string> names;
  for (const Feature& feature : map.features) names.insert({feature.id, feature.label.words()});
  for (Feature& feature : map.features) {
    const auto point = feature.place ? map.place_named(feature.place.id) : std::nullopt;
    if (!point || (names.contains(feature.place.id) && host_of(map, feature) != nullptr)) continue;
    feature.points.push_back(*point);
    if (const auto side = map.hexside_named(feature.place.id)) feature.hexsides = {*side};
    fill_hex(map, feature.place.id, feature);
  }
  for (Feature& feature : map.features) {
    if (is_placed(feature) || lost.contains(feature.place.id)) continue;
    if (!loader.diagnostics().attempt([&] { resolve_place(loader, map, feature); }))
      lost.insert({feature.id, feature.label.words()});
  }
}

void read_printings(TomlTable& table, Map& map) {
  const TomlValue* ways = table.find("print");
  if (ways == nullptr || ways->is(TomlValue::Kind::boolean)) {
    map.setup = map.grid.is_field;
    map.tiles = map.poster = map.grid.is_field && table_length(map.units);
    return;
  }
  map.page = false;
  table.each("print", [&](const TomlValue& way) {
    const size_t choice = way.as_choice(table.key("print"));
    if (choice >= 2 && !table_length(map.units))
      way.reject("a map in inches, centimetres or feet", "only a table can be printed at true size");
    *std::array{&map.page, &map.setup, &map.tiles, &map.poster}.at(choice) = true;
  });
}

Map::Block read_block(Loader& loader, const TomlValue& value, const Map& map) {
  if (value.is(TomlValue::Kind::text)) return {passage_showing(value.source)};
  TomlTable table = loader.inner(value, board_block_keys);
  Map::Block block{passage_in(loader, table)};
  table.read("colour", block.colour);
  if (block.text.empty()) table.require("title");
  table.with("points", [&](const TomlValue& corners) {
    if (corners.items.size() != 2) corners.reject("two opposite corners", "write points = [[1, 1], [5, 3]]");
    block.box = box_around({point_of(corners.items[0]), point_of(corners.items[1])});
    const MapBox& box = *block.box;
    if (box.width() == 0 || box.height() == 0)
      corners.reject("two opposite corners", "write points = [[1, 1], [5, 3]]");
    if (map.broken || (box.west >= 0 && box.south >= 0 && box.east <= map.width && box.north <= map.height))
      return;
    throw Error(
        Code::off_map, corners.span(), fmt::format("this block runs off the map '{}'", map.id),
        fmt::format("places run from [0, 0] at the south-west corner to [{}, {}]", map.width, map.height));
  });
  table.finish();
  return block;
}

void read_features(Loader& loader, TomlTable& table, Map& map) {
  constexpr size_t most_features = 5000;
  const SourceText sheet = table.text("sheet");
  table.with("file", [&](const TomlValue& path) {
    read_terrain_grid(loader, {path.as_text(), sheet, {"map", "terrain"}}, map);
  });
  std::set<std::string> lost;
  table.each("features", [&](const TomlValue& value) {
    const std::vector<Feature> features = read_feature(loader, value, map);
    for (const TomlValue& key : value.items) {
      if (features.empty() && key.key != "at") lost.insert(key.source.text());
    }
    map.features.insert(map.features.end(), features.begin(), features.end());
  });
  if (map.features.size() > most_features)
    throw Error(Code::limit, map.span, "this map is over the limit of 5,000 features", "use fewer");
  // Whether a place gives a secret away depends on the audiences that a house rule inherits.
  loader.keep_former_secrets(map);
  if (!map.broken) resolve_places(loader, map, std::move(lost));
  std::erase_if(map.features, std::not_fn(is_placed));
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
  terrain.letter = table.text("letter");
  for (const Terrain& other : loader.earlier(kinds::terrain)) {
    if (terrain.letter.empty() || other.letter.text() != terrain.letter.text()) continue;
    table.report(Code::duplicate, terrain.letter.span(),
                 fmt::format("the terrain '{}' has this letter too", other.id),
                 "choose another, or use two letters");
  }
  read_stats(loader, table, terrain.stats);
  loader.close(table, terrain);
  loader.add(std::move(terrain));
}

void read_map(Loader& loader, const Entry& entry) {
  constexpr Length room_for_blocks = 4.6_in;
  Map map;
  map.kind = entry.kind;
  TomlTable table = loader.open(entry, map);
  read_surface(loader, table, map, map.span, table.find("blocks") != nullptr ? room_for_blocks : 0_pt);
  require_size(table);
  read_printings(table, map);
  table.read("cartouche", map.cartouche);
  table.read("legend", map.legend);
  // Without its size or its grid, a map's cells are unknown.
  map.broken = !table.is_sound() || (table.find("hexes") != nullptr && !map.grid.has_hexes());
  table.each("blocks", [&](const TomlValue& value) { map.blocks.push_back(read_block(loader, value, map)); });
  read_features(loader, table, map);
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

}  // namespace muster::game

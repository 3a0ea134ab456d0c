#include "game/surface_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/strings.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

// As many whole hexes as fit along the two directions of the grid.
void count_hexes(Surface& map) {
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

const Keys field_keys{
    "a field of hexes",
    {},
    {
        Key("size", Type::number, "A hex's width across its flats.").required(),
        Key("columns", Type::integer, "How many there are from left to right.").within(1, 999).required(),
        Key("rows", Type::integer, "And from top to bottom.").within(1, 999).required(),
        Key("at", Type::list,
            "The place of its top left corner. The default is the sheet's, within a margin."),
    }};

// A length on paper, in the map's units. Larger units have no true size, so a hex counts as an inch.
double in_units(Length length, const Surface& map) {
  const std::optional<Length> unit = table_length(map.units);
  return unit ? length / *unit : length.in() * map.grid.size;
}

// Near the top left corner, or in the middle where there is little to spare.
double field_offset(double spare, double margin) { return spare < margin * 4 ? spare / 2 : margin; }

void read_field(Loader& loader, const TomlValue& value, Surface& map, Length room) {
  TomlTable table = loader.inner(value, field_keys);
  Grid& grid = map.grid;
  grid.size = extent_in(table, "size").value_or(1);
  table.read("columns", grid.columns);
  table.read("rows", grid.rows);
  std::optional<MapPoint> corner;
  table.with("at", [&](const TomlValue& at) { corner = point_of(at); });
  grid.is_field = table.finish();
  if (!grid.is_field) return;
  const double margin = in_units(0.4_in, map);
  if (map.width == 0) map.width = grid.width() + 2 * margin + in_units(room, map);
  if (map.height == 0) map.height = grid.height() + 2 * margin;
  grid.left = corner ? corner->x : field_offset(map.width - grid.width(), margin);
  grid.top = corner ? map.height - corner->y : field_offset(map.height - grid.height(), margin);
  constexpr double slack = 1e-6;
  if (std::min({grid.left, grid.top, map.width - grid.left - grid.width(),
                map.height - grid.top - grid.height()}) > -slack)
    return;
  throw Error(Code::off_map, value.span(),
              fmt::format("these hexes take {:.4g} × {:.4g}, and run off a sheet of {} × {}", grid.width(),
                          grid.height(), map.width, map.height),
              corner ? "move them with 'at', or make the sheet larger"
                     : "use fewer or smaller hexes, or leave out 'width' and 'height' for a sheet that fits");
}

void read_cells_of(Loader& loader, TomlTable& table, Surface& map, Length room) {
  table.exclusive("grid", "hexes");
  const Grid::Kind hexes =
      table.chooses("hex_top", "pointy") ? Grid::Kind::pointy_hexes : Grid::Kind::flat_hexes;
  table.read("references", map.grid.references);
  if (const TomlValue* field = table.find("hexes"); field != nullptr && field->is(TomlValue::Kind::table)) {
    map.grid.kind = hexes;
    table.with("hexes", [&](const TomlValue& value) { read_field(loader, value, map, room); });
    if (!map.grid.is_field) map.grid = {};
    return;
  }
  if (const auto size = extent_in(table, "grid")) {
    const auto cells = [&](double length) {
      return static_cast<int>(
          std::clamp<double>(std::ceil(length / *size - 1e-6), 1, most_printed_things + 1));
    };
    map.grid = {Grid::Kind::squares, *size, cells(map.width), cells(map.height), map.grid.references};
  }
  if (const auto size = extent_in(table, "hexes")) {
    map.grid.kind = hexes;
    map.grid.size = *size;
    count_hexes(map);
  }
}

// Kits had these kinds of their own before they were built in, and such a one stays a new kind.
bool changes_built_in(const Terrain& terrain) {
  static const std::vector<Motif> late = {Motif::clear, Motif::mountains, Motif::sea,
                                          Motif::town,  Motif::ravine,    Motif::border};
  if (std::ranges::count(motif_names(), terrain.id) == 0) return false;
  const Motif named = *motif_named(terrain.id);
  return std::ranges::count(late, named) == 0 || terrain.motif == named;
}

}  // namespace

const Keys surface_keys{
    "the ground of a map or diagram",
    {},
    {
        units_key("The default is the kit's."),
        bearing_key("north", "Where north lies, in degrees clockwise from the top."),
        Key("grid", Type::number,
            "The side of a grid's squares. Their references run from `A1` at the top left."),
        Key("hexes", Type::any,
            "Or the width of a hex across its flats, or a [field of hexes](boards.md). They are numbered by "
            "column and row, from `0101`.")
            .holding(field_keys),
        Key("hex_top", Type::choice, "Which way hexes stand.").among("flat pointy").or_else("flat"),
        Key("image", Type::file,
            "A picture of your own, which fills it. Features and the grid are drawn over that."),
        Key("references", Type::boolean, "False leaves the grid unnumbered.").or_else("true"),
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

void read_surface(Loader& loader, TomlTable& table, Surface& surface, const Span& place, Length room) {
  surface.width = extent_in(table, "width").value_or(0);
  surface.height = extent_in(table, "height").value_or(0);
  surface.units = loader.kit().units;
  table.read("units", surface.units);
  surface.north = bearing_in(table, "north").value_or(0);
  read_cells_of(loader, table, surface, room);
  for (double* extent : {&surface.width, &surface.height}) *extent = *extent > 0 ? *extent : 1;
  surface.image = table.text("image");
  if (!surface.image.empty()) loader.read_picture(surface.image);
  loader.count_printed(static_cast<size_t>(surface.grid.columns) * surface.grid.rows, "hexes and squares",
                       place);
}

void require_size(TomlTable& table) {
  const TomlValue* hexes = table.find("hexes");
  if (hexes != nullptr && hexes->is(TomlValue::Kind::table)) return;
  table.require("width");
  table.require("height");
}

MapPoint point_of(const TomlValue& value) {
  if (!value.is(TomlValue::Kind::list) || value.items.size() != 2) {
    value.reject("a place like [12, 30]", "give the distance from the west edge, then from the south edge");
  }
  return {coordinate_of(value.items[0]), coordinate_of(value.items[1])};
}

void take_terrain(const Terrain& terrain, Feature& feature) {
  feature.type.id = terrain.id;
  feature.motif = terrain.motif;
  feature.is_built_in = changes_built_in(terrain);
  feature.built_in_motif = feature.is_built_in ? motif_named(terrain.id).value() : terrain.motif;
}

void read_motif(Loader& loader, const TomlValue& type, Feature& feature,
                const std::vector<std::string>& others) {
  feature.type = {type.as_text().text(), type.span()};
  if (const Terrain* terrain = loader.get(kinds::terrain, feature.type.id))
    return take_terrain(*terrain, feature);
  if (const auto motif = motif_named(feature.type.id)) {
    feature.motif = feature.built_in_motif = *motif;
    feature.is_built_in = true;
    feature.type.id = lower_case(feature.type.id);
    return;
  }
  std::vector<std::string> known = ids_of(loader.all(kinds::terrain));
  known.insert(known.end(), others.begin(), others.end());
  known.insert(known.end(), motif_names().begin(), motif_names().end());
  throw Error(Code::unknown_name, type.span(),
              fmt::format("there is no kind of feature '{}'", feature.type.id),
              did_you_mean(feature.type.id, known,
                           "define it under [terrain], or choose " + join_words(known, "or")));
}

double bearing_of(const TomlValue& value, const Key& declared) {
  constexpr double eighth = 45;
  return parse_rational(value.source.text()) ? coordinate_of(value) : eighth * value.as_choice(declared);
}

std::optional<double> bearing_in(TomlTable& table, std::string_view key) {
  std::optional<double> bearing;
  table.with(key, [&](const TomlValue& value) { bearing = bearing_of(value, table.key(key)); });
  return bearing;
}

}  // namespace muster::game

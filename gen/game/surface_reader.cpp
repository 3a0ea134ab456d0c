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

void read_grid(TomlTable& table, Surface& map) {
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
}

// Kits had ravines and mountains of their own before those were built in, and such a one stays a new kind.
bool changes_built_in(const Terrain& terrain) {
  if (std::ranges::count(motif_names(), terrain.id) == 0) return false;
  const Motif named = *motif_named(terrain.id);
  return (named != Motif::ravine && named != Motif::mountains) || terrain.motif == named;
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
        Key("hexes", Type::number,
            "Or the width of a hex, across its flats. They are numbered by column and row, from `0101`."),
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

void read_surface(Loader& loader, TomlTable& table, Surface& surface, const Span& place) {
  surface.units = loader.kit().units;
  table.read("units", surface.units);
  surface.north = bearing_in(table, "north").value_or(0);
  read_grid(table, surface);
  surface.image = table.text("image");
  if (!surface.image.empty()) loader.read_picture(surface.image);
  loader.count_printed(static_cast<size_t>(surface.grid.columns) * surface.grid.rows, "hexes and squares",
                       place);
}

Cell cell_of(const TomlValue& value, const Surface& surface, const Item& holder) {
  if (const auto cell = surface.cell_named(value.as_text().text())) return *cell;
  if (holder.broken) return {};
  const std::string_view noun = holder.kind->noun;
  throw Error(Code::unknown_name, value.span(),
              fmt::format("the {} '{}' has no cell '{}'", noun, holder.id, value.source.text()),
              surface.grid.kind == Grid::Kind::none
                  ? fmt::format("give the {} a 'grid' or 'hexes'", noun)
                  : fmt::format("its cells run from {} to {}", surface.reference_of({0, 0}),
                                surface.reference_of({surface.grid.columns - 1, surface.grid.rows - 1})));
}

void read_motif(Loader& loader, const TomlValue& type, Feature& feature,
                const std::vector<std::string>& others) {
  feature.type = {type.as_text().text(), type.span()};
  const Terrain* terrain = loader.get(kinds::terrain, feature.type.id);
  if (const auto motif = terrain != nullptr ? terrain->motif : motif_named(feature.type.id)) {
    feature.motif = *motif;
    feature.is_built_in = terrain == nullptr || changes_built_in(*terrain);
    feature.built_in_motif = feature.is_built_in ? motif_named(feature.type.id).value() : *motif;
    if (terrain == nullptr) feature.type.id = lower_case(feature.type.id);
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

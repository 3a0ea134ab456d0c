#include "game/cell_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/strings.h"
#include "game/routes.h"

namespace muster::game {
namespace {

using input::TomlTable;
using input::TomlValue;

void keep_each_once(std::vector<Cell>& cells) {
  std::set<Cell> met;
  std::erase_if(cells, [&](Cell cell) { return !met.insert(cell).second; });
}

}  // namespace

const Keys cell_keys{
    "a feature on a grid",
    {},
    {
        Key("cells", Type::list,
            R"(The squares or hexes that it fills or runs through. `"0101-0503"` is a block of them.)"),
        Key("via", Type::list, "Or a few cells, which it joins from centre to centre by the shortest way."),
        Key("hexsides", Type::list,
            R"(Or a few edges, such as `"1401/1501"`, which it joins along edges. A bridge or ford lies on each.)"),
    }};

void CellReader::read(TomlTable& table, Feature& feature) const {
  const std::vector<const char*> ways = {"at", "points", "cells", "via", "hexsides"};
  for (size_t first = 0; first < ways.size(); ++first) {
    for (size_t second = first + 1; second < ways.size(); ++second)
      table.exclusive(ways[first], ways[second]);
    table.with(ways[first], [&](const TomlValue& places) { feature.points_span = places.span(); });
  }
  // Squares are often only a guide on a table, so a line runs straight from one to the next.
  table.each("cells", [&](const TomlValue& value) {
    is_linear(feature.motif) ? add_stops(value, surface_.grid.has_hexes(), feature)
                             : add_block(value, feature);
  });
  if (!is_linear(feature.motif)) keep_each_once(feature.cells);
  table.each("via", [&](const TomlValue& value) { add_stops(value, true, feature); });
  std::vector<Hexside> given;
  table.each("hexsides", [&](const TomlValue& value) {
    const Hexside side = hexside_of(value.as_text().text(), value.span());
    if (given.empty() || given.back() != side) given.push_back(side);
  });
  table.with("hexsides", [&](const TomlValue&) { take_hexsides(given, feature); });
}

std::pair<Cell, Cell> CellReader::corners_in(const TomlValue& value) const {
  const std::string text = replace_all(replace_all(value.as_text().text(), "–", "-"), ":", "-");
  const std::vector<std::string_view> ends = split(text, '-');
  if (ends.size() == 2 && !trim(ends[0]).empty())
    return {cell_of(ends[0], value.span()), cell_of(ends[1], value.span())};
  if (surface_.hexside_named(text))
    value.reject("a cell, and this is a hexside", "list it under 'hexsides', or put one thing 'at' it");
  const Cell cell = cell_of(value.source.text(), value.span());
  return {cell, cell};
}

std::optional<MapPoint> CellReader::place_of(const Name& name) const {
  const std::vector<std::string_view> halves = split(name.id, '/');
  if (halves.size() == 2 && (surface_.cell_named(halves[0]) || surface_.cell_named(halves[1])))
    return surface_.middle_of(hexside_of(name.id, name.span));
  return surface_.place_named(name.id);
}

Cell CellReader::cell_of(std::string_view name, const Span& span) const {
  if (const auto cell = surface_.cell_named(name)) return *cell;
  if (holder_.broken) return {};
  const std::string_view noun = holder_.kind->noun;
  throw Error(Code::unknown_name, span,
              fmt::format("the {} '{}' has no cell '{}'", noun, holder_.id, trim(name)),
              surface_.grid.kind == Grid::Kind::none ? fmt::format("give the {} a 'grid' or 'hexes'", noun)
                                                     : "its cells run from " + surface_.range_of_cells());
}

Hexside CellReader::hexside_of(std::string_view name, const Span& span) const {
  if (const auto side = surface_.hexside_named(name)) return *side;
  if (holder_.broken) return {};
  const std::vector<std::string_view> halves = split(name, '/');
  if (halves.size() != 2) {
    throw Error(Code::type, span, fmt::format("'{}' is not a hexside", name),
                R"(name the two cells that it lies between, as in "1413/1513")");
  }
  const Cell one = cell_of(halves[0], span), other = cell_of(halves[1], span);
  std::vector<std::string> neighbours;
  for (const Cell cell : surface_.grid.neighbours_of(one)) {
    if (surface_.grid.holds(cell)) neighbours.push_back(surface_.reference_of(cell));
  }
  std::sort(neighbours.begin(), neighbours.end());
  throw Error(
      Code::unknown_name, span,
      fmt::format("{} and {} share no edge", surface_.reference_of(one), surface_.reference_of(other)),
      fmt::format("{} lies beside {}", surface_.reference_of(one), join_words(neighbours, "and")));
}

void CellReader::add_block(const TomlValue& value, Feature& feature) const {
  const auto [first, last] = corners_in(value);
  const auto [west, east] = std::minmax(first.column, last.column);
  const auto [top, bottom] = std::minmax(first.row, last.row);
  count(static_cast<size_t>(east - west + 1) * (bottom - top + 1), feature);
  for (int column = west; column <= east; ++column) {
    for (int row = top; row <= bottom; ++row) feature.cells.push_back({column, row});
  }
}

// A hexside among them is crossed, from whichever of its cells is nearer.
void CellReader::add_stops(const TomlValue& value, bool is_joined, Feature& feature) const {
  std::vector<Cell>& cells = feature.cells;
  std::pair<Cell, Cell> stops;
  if (value.as_text().text().find('/') == std::string::npos) {
    stops = corners_in(value);
  } else {
    const Hexside side = hexside_of(value.source.text(), value.span());
    const auto steps_to = [&](Cell cell) { return cells_between(surface_.grid, cells.back(), cell).size(); };
    const bool is_reversed = !cells.empty() && !holder_.broken && steps_to(side.other) < steps_to(side.one);
    stops = is_reversed ? std::pair(side.other, side.one) : std::pair(side.one, side.other);
  }
  if (holder_.broken) return cells.resize(cells.size() + 1);
  const size_t before = cells.size();
  for (const Cell stop :
       stops.first == stops.second ? std::vector{stops.first} : std::vector{stops.first, stops.second}) {
    const bool follows = is_joined && !cells.empty() && cells.back() != stop;
    const std::vector<Cell> way =
        follows ? cells_between(surface_.grid, cells.back(), stop) : std::vector{stop};
    cells.insert(cells.end(), way.begin(), way.end());
  }
  count(cells.size() - before, feature);
}

void CellReader::take_hexsides(const std::vector<Hexside>& given, Feature& feature) const {
  if (holder_.broken) return feature.points.resize(2);
  const bool runs = is_linear(feature.motif) || (is_area(feature.motif) && is_terrain(feature.motif));
  if (runs) {
    EdgeRoute route = route_along(surface_, given, [&] { count(1, feature); });
    feature.hexsides = std::move(route.hexsides);
    feature.points = std::move(route.corners);
    return;
  }
  if (given.size() > 1 && !is_crossing(feature.motif) && feature.motif != Motif::entry) {
    throw Error(Code::type, feature.points_span,
                fmt::format("a {} cannot run along hexsides", feature.type ? feature.type.id : "unit"),
                "put each one 'at' its own hexside");
  }
  count(given.size(), feature);
  feature.hexsides = given;
  for (const Hexside& side : given) feature.points.push_back(surface_.middle_of(side));
}

void CellReader::count(size_t places, const Feature& feature) const {
  loader_.count_printed(places, "points on maps", feature.span);
}

void fill_hex(const Surface& surface, std::string_view place, Feature& feature) {
  if (!is_area(feature.motif) || feature.width || feature.depth) return;
  if (const auto side = surface.hexside_named(place); side && is_terrain(feature.motif)) {
    EdgeRoute route = route_along(surface, {*side}, [] {});
    feature.hexsides = std::move(route.hexsides);
    feature.points = std::move(route.corners);
  }
  if (const auto cell = surface.cell_named(place); cell && surface.grid.has_hexes()) {
    feature.points.clear();
    feature.cells = {*cell};
  }
}

}  // namespace muster::game

#include "game/maps.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/strings.h"

namespace muster::game {
namespace {

// Both halves of a hex's number are this wide.
int hex_digits(const Grid& grid) { return std::max(grid.columns, grid.rows) > 99 ? 3 : 2; }

}  // namespace

std::optional<Length> table_length(Units units) {
  if (units == Units::inches) return 1_in;
  if (units == Units::centimetres) return 10_mm;
  if (units == Units::feet) return 12_in;
  return std::nullopt;
}

std::string_view unit_sign(Units units) {
  static constexpr std::array<std::string_view, 6> signs = {"″",       "\u00A0cm", "\u00A0ft",
                                                            "\u00A0m", "\u00A0km", "\u00A0mi"};
  return signs[static_cast<size_t>(units)];
}

const std::vector<std::string>& motif_names() {
  static const std::vector<std::string> names = {
      "field",   "marsh",  "hill",      "ridge",    "mountains",  "lake",    "scrub",  "woods",   "rocks",
      "village", "ravine", "stream",    "river",    "ford",       "track",   "road",   "railway", "wall",
      "fence",   "wire",   "bridge",    "building", "blockhouse", "redoubt", "corral", "zone",    "line",
      "arrow",   "entry",  "objective", "point",    "unit",       "label"};
  return names;
}

std::optional<Motif> motif_named(const std::string& name) {
  const auto found = std::ranges::find(motif_names(), lower_case(name));
  return found == motif_names().end() ? std::nullopt
                                      : std::optional(static_cast<Motif>(found - motif_names().begin()));
}

std::vector<std::string> Feature::names() const {
  if (unit) return {unit.id};
  const std::string where = !cells.empty()   ? fmt::format("{} {}", cells[0].column, cells[0].row)
                            : points.empty() ? ""
                                             : fmt::format("{}, {}", points[0].x, points[0].y);
  return {id, label.words(), type.id + " at " + where};
}

MapPoint Surface::centre_of(Cell cell) const {
  const double size = grid.size;
  if (grid.kind == Grid::Kind::squares) return {(cell.column + 0.5) * size, height - (cell.row + 0.5) * size};
  // Every second column of flat hexes sits half a hex lower; every second row of pointy ones, to the east.
  const double radius = size / std::numbers::sqrt3;
  if (grid.kind == Grid::Kind::flat_hexes) {
    return {radius * (1 + 1.5 * cell.column), height - size * (cell.row + 0.5 + 0.5 * (cell.column % 2))};
  }
  return {size * (cell.column + 0.5 + 0.5 * (cell.row % 2)), height - radius * (1 + 1.5 * cell.row)};
}

std::vector<MapPoint> Surface::corners_of(Cell cell) const {
  const bool square = grid.kind == Grid::Kind::squares;
  const int corners = square ? 4 : 6;
  const double radius = grid.size / (square ? std::numbers::sqrt2 : std::numbers::sqrt3);
  const double first = grid.kind == Grid::Kind::flat_hexes ? 0 : 0.5;
  const MapPoint centre = centre_of(cell);
  std::vector<MapPoint> points;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = (corner + first) * 2 * std::numbers::pi / corners;
    points.push_back({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
  }
  return points;
}

std::string Surface::reference_of(Cell cell) const {
  if (grid.kind == Grid::Kind::squares) return fmt::format("{}{}", column_letters(cell.column), cell.row + 1);
  return fmt::format("{:0{}}{:0{}}", cell.column + 1, hex_digits(grid), cell.row + 1, hex_digits(grid));
}

std::optional<Cell> Surface::cell_named(std::string_view reference) const {
  constexpr size_t longest = 8;
  const std::string text = lower_case(trim(reference));
  const size_t letters = std::ranges::find_if_not(text, is_letter) - text.begin();
  const std::string digits = text.substr(letters);
  if (text.size() > longest || letters > 4 || digits.empty() || !std::ranges::all_of(digits, is_digit))
    return std::nullopt;
  Cell cell{0, std::stoi(digits)};
  if (grid.kind == Grid::Kind::squares) {
    for (const char letter : text.substr(0, letters)) cell.column = cell.column * 26 + (letter - 'a' + 1);
  } else if (letters == 0) {
    const int base = hex_digits(grid) == 2 ? 100 : 1000;
    cell = {cell.row / base, cell.row % base};
  }
  if (cell.column < 1 || cell.column > grid.columns || cell.row < 1 || cell.row > grid.rows)
    return std::nullopt;
  return Cell{cell.column - 1, cell.row - 1};
}

MapPoint middle_of(const Surface& map, const Feature& feature) {
  std::vector<MapPoint> points = feature.points;
  for (const Cell cell : feature.cells) points.push_back(map.centre_of(cell));
  const auto [west, east] = std::ranges::minmax(points, {}, &MapPoint::x);
  const auto [south, north] = std::ranges::minmax(points, {}, &MapPoint::y);
  return {(west.x + east.x) / 2, (south.y + north.y) / 2};
}

}  // namespace muster::game

#include "game/surface.h"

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

// Across lines of hexes that interlock, and along one of them.
double staggered_extent(double size, int count) { return size / std::numbers::sqrt3 * (0.5 + 1.5 * count); }
double straight_extent(double size, int count, int lines) { return size * (count + (lines > 1 ? 0.5 : 0)); }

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

MapBox MapBox::with(const MapBox& other) const {
  return {std::min(west, other.west), std::min(south, other.south), std::max(east, other.east),
          std::max(north, other.north)};
}

bool MapBox::touches(const MapBox& other) const {
  return east >= other.west && west <= other.east && north >= other.south && south <= other.north;
}

MapBox box_around(const std::vector<MapPoint>& points) {
  const auto [west, east] = std::ranges::minmax(points, {}, &MapPoint::x);
  const auto [south, north] = std::ranges::minmax(points, {}, &MapPoint::y);
  return {west.x, south.y, east.x, north.y};
}

double Grid::width() const {
  return kind == Kind::flat_hexes     ? staggered_extent(size, columns)
         : kind == Kind::pointy_hexes ? straight_extent(size, columns, rows)
                                      : size * columns;
}

double Grid::height() const {
  return kind == Kind::pointy_hexes ? staggered_extent(size, rows)
         : kind == Kind::flat_hexes ? straight_extent(size, rows, columns)
                                    : size * rows;
}

std::vector<Cell> Grid::neighbours_of(Cell cell) const {
  const int column = cell.column, row = cell.row;
  std::vector<Cell> cells = {{column, row - 1}, {column + 1, row}, {column, row + 1}, {column - 1, row}};
  for (const int way : {-1, 1}) {
    if (kind == Kind::flat_hexes) cells.push_back({column + way, column % 2 == 0 ? row - 1 : row + 1});
    if (kind == Kind::pointy_hexes) cells.push_back({row % 2 == 0 ? column - 1 : column + 1, row + way});
  }
  return cells;
}

MapBox Surface::ground() const {
  if (!grid.is_field) return {0, 0, width, height};
  const double highest = height - grid.top;
  return {grid.left, highest - grid.height(), grid.left + grid.width(), highest};
}

MapPoint Surface::centre_of(Cell cell) const {
  const double size = grid.size, highest = height - grid.top;
  if (grid.kind == Grid::Kind::squares)
    return {grid.left + (cell.column + 0.5) * size, highest - (cell.row + 0.5) * size};
  // Every second column of flat hexes sits half a hex lower; every second row of pointy ones, to the east.
  const double radius = size / std::numbers::sqrt3;
  if (grid.kind == Grid::Kind::flat_hexes) {
    return {grid.left + radius * (1 + 1.5 * cell.column),
            highest - size * (cell.row + 0.5 + 0.5 * (cell.column & 1))};
  }
  return {grid.left + size * (cell.column + 0.5 + 0.5 * (cell.row & 1)),
          highest - radius * (1 + 1.5 * cell.row)};
}

MapPoint Surface::middle_of(const Hexside& side) const {
  const MapPoint a = centre_of(side.one), b = centre_of(side.other);
  return {(a.x + b.x) / 2, (a.y + b.y) / 2};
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

Cell Surface::cell_at(MapPoint point) const {
  constexpr double farthest = 1e6;
  const double pitch = grid.size * std::numbers::sqrt3 / 2;
  const auto index = [&](double distance, bool is_staggered) {
    return static_cast<int>(
        std::clamp(std::floor(distance / (is_staggered ? pitch : grid.size)), -farthest, farthest));
  };
  const Cell guess{index(point.x - grid.left, grid.kind == Grid::Kind::flat_hexes),
                   index(height - grid.top - point.y, grid.kind == Grid::Kind::pointy_hexes)};
  std::vector<Cell> near = grid.neighbours_of(guess);
  near.insert(near.begin(), guess);
  return std::ranges::min(near, {}, [&](Cell cell) {
    const double east = centre_of(cell).x - point.x, up = centre_of(cell).y - point.y;
    return east * east + up * up;
  });
}

std::string Surface::reference_of(Cell cell) const {
  if (grid.kind == Grid::Kind::squares) return fmt::format("{}{}", column_letters(cell.column), cell.row + 1);
  return fmt::format("{:0{}}{:0{}}", cell.column + 1, hex_digits(grid), cell.row + 1, hex_digits(grid));
}

std::string Surface::reference_of(const Hexside& side) const {
  return reference_of(side.one) + "/" + reference_of(side.other);
}

std::string Surface::range_of_cells() const {
  return reference_of(Cell{0, 0}) + " to " + reference_of(Cell{grid.columns - 1, grid.rows - 1});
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

std::optional<Hexside> Surface::hexside_named(std::string_view reference) const {
  const std::vector<std::string_view> halves = split(reference, '/');
  if (halves.size() != 2) return std::nullopt;
  const std::optional<Cell> one = cell_named(halves[0]), other = cell_named(halves[1]);
  if (!one || !other || std::ranges::count(grid.neighbours_of(*one), *other) == 0) return std::nullopt;
  return Hexside::between(*one, *other);
}

std::optional<MapPoint> Surface::place_named(std::string_view reference) const {
  if (const auto cell = cell_named(reference)) return centre_of(*cell);
  if (const auto side = hexside_named(reference)) return middle_of(*side);
  return std::nullopt;
}

}  // namespace muster::game

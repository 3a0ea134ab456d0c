// The ground of a map or a diagram, and its squares or hexes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/length.h"
#include "base/source.h"

namespace muster::game {

enum class Units { inches, centimetres, feet, metres, kilometres, miles };

// The true size of one unit, if it is small enough to lie on a table.
std::optional<Length> table_length(Units units);
// "″", " cm"
std::string_view unit_sign(Units units);

// In the map's units, east and north of its south-west corner.
struct MapPoint {
  double x = 0, y = 0;

  bool operator==(const MapPoint&) const = default;
};

struct MapBox {
  double west = 0, south = 0, east = 0, north = 0;

  double width() const { return east - west; }
  double height() const { return north - south; }
  MapBox grown(double by) const { return {west - by, south - by, east + by, north + by}; }
  MapBox with(const MapBox& other) const;
  bool touches(const MapBox& other) const;
};
// There must be at least one.
MapBox box_around(const std::vector<MapPoint>& points);

// Counted from 0 at the north-west corner. The pattern goes on past the edges of a grid.
struct Cell {
  int column = 0, row = 0;

  auto operator<=>(const Cell&) const = default;
};

// The edge between two neighbours, of which the first is the lesser.
struct Hexside {
  Cell one, other;

  static Hexside between(Cell a, Cell b) { return a < b ? Hexside{a, b} : Hexside{b, a}; }
  auto operator<=>(const Hexside&) const = default;
};

struct Grid {
  enum class Kind { none, squares, flat_hexes, pointy_hexes };

  Kind kind = Kind::none;
  double size = 0;  // a square's side, or a hex across its flats
  int columns = 0, rows = 0;
  bool references = true;
  bool is_field = false;     // it takes only a part of its sheet
  double left = 0, top = 0;  // from the edges of that sheet

  bool has_hexes() const { return kind == Kind::flat_hexes || kind == Kind::pointy_hexes; }
  bool holds(Cell cell) const {
    return cell.column >= 0 && cell.column < columns && cell.row >= 0 && cell.row < rows;
  }
  // Around all its cells, in the map's units.
  double width() const;
  double height() const;
  // Those that share an edge with it, whether or not the grid holds them.
  std::vector<Cell> neighbours_of(Cell cell) const;
};

// Without what stands on it.
struct Surface {
  double width = 0, height = 0;
  Units units = Units::inches;
  double north = 0;  // degrees clockwise from the top
  Grid grid;
  SourceText image;  // that lies under it all

  // Where terrain shows: its field of hexes, or else all of it.
  MapBox ground() const;
  MapPoint centre_of(Cell cell) const;
  MapPoint middle_of(const Hexside& side) const;
  std::vector<MapPoint> corners_of(Cell cell) const;
  // Whether or not the grid holds it.
  Cell cell_at(MapPoint point) const;
  // "C4" for a square, "0304" for a hex.
  std::string reference_of(Cell cell) const;
  // "0304/0404"
  std::string reference_of(const Hexside& side) const;
  // "0101 to 3024"
  std::string range_of_cells() const;
  std::optional<Cell> cell_named(std::string_view reference) const;
  std::optional<Hexside> hexside_named(std::string_view reference) const;
  // The middle of a cell or a hexside.
  std::optional<MapPoint> place_named(std::string_view reference) const;
};

}  // namespace muster::game

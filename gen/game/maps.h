// Maps, and the scenarios played on them.
#pragma once

#include <optional>

#include "base/exact.h"
#include "base/length.h"
#include "game/item.h"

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

// In the order in which they are drawn.
enum class Look {
  // Areas
  field,
  marsh,
  hill,
  ridge,
  lake,
  scrub,
  woods,
  rocks,
  village,
  // Lines
  stream,
  river,
  ford,
  track,
  road,
  railway,
  wall,
  fence,
  wire,
  // Works
  bridge,
  building,
  blockhouse,
  redoubt,
  corral,
  // Marks that are not terrain
  zone,
  line,
  arrow,
  entry,
  objective,
  point,
  unit,
  label,
};

const std::vector<std::string>& look_names();
inline bool is_terrain(Look look) { return look < Look::zone; }
inline bool is_area(Look look) { return look <= Look::village || look == Look::zone; }
inline bool is_linear(Look look) {
  return (look >= Look::stream && look <= Look::wire && look != Look::ford) || look == Look::line ||
         look == Look::arrow;
}

struct Terrain : Item {
  Look look = Look::scrub;
  Prose effect;
  SourceText colour;
  Name icon;  // scattered over it, instead of its look's own symbol
};

// Counted from 0 at the north-west corner.
struct Cell {
  int column = 0, row = 0;

  auto operator<=>(const Cell&) const = default;
};

struct Grid {
  enum class Kind { none, squares, flat_hexes, pointy_hexes };

  Kind kind = Kind::none;
  double size = 0;  // a square's side, or a hex across its flats
  int columns = 0, rows = 0;
  bool references = true;
};

struct Feature {
  Span span;
  std::string id;
  Audience audience;
  Name type;  // a look, or one of the kit's terrains
  Look look = Look::label;
  Prose label;
  std::vector<MapPoint> points;  // one for a thing that stands `at` a place
  Span points_span;
  Name place;  // the feature or cell that gave its point
  std::vector<Cell> cells;
  std::optional<double> width, depth;
  std::optional<double> facing;  // degrees clockwise from the top of the map
  int contours = 3;
  Name side;
  Name unit;
};

struct Map : Item {
  double width = 0, height = 0;
  Units units = Units::inches;
  double north = 0;  // degrees clockwise from the top
  Grid grid;
  std::vector<Feature> features;
  bool page = true, setup = false, tiles = false;  // the ways in which it is printed

  MapPoint centre_of(Cell cell) const;
  std::vector<MapPoint> corners_of(Cell cell) const;
  // "C4" for a square, "0304" for a hex.
  std::string reference_of(Cell cell) const;
  std::optional<Cell> cell_named(std::string_view reference) const;
};

// The middle of the box around a feature.
MapPoint middle_of(const Map& map, const Feature& feature);

// A titled stretch of prose that may have an audience of its own.
struct Passage {
  Prose title;
  Prose aside;
  Prose text;
  Audience audience;
};

struct Scenario : Item {
  struct Force {
    Name unit;
    Prose starts;  // where or when
    Audience audience;
  };
  struct Score {
    Prose title;
    Prose points;
    Name side;
    Audience audience;
  };

  Name map;
  Prose situation, setup, special_rules, length, victory;
  std::vector<Passage> briefing;
  std::vector<Force> forces;
  std::vector<Score> scoring;
  std::vector<Prose> packing;
};

}  // namespace muster::game

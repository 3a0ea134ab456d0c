// Maps, and the scenarios played on them.
#pragma once

#include <optional>

#include "base/exact.h"
#include "base/length.h"
#include "game/forces.h"

namespace muster::game {

struct Terrain;
struct Map;
struct Scenario;

namespace kinds {
extern const KindOf<Terrain> terrain;
extern const KindOf<Map> map;
extern const KindOf<Scenario> scenario;
}  // namespace kinds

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

// How a feature is drawn, from the lowest layer to the highest.
enum class Motif {
  // Areas
  field,
  marsh,
  hill,
  ridge,
  mountains,
  lake,
  scrub,
  woods,
  rocks,
  village,
  // Lines
  ravine,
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

const std::vector<std::string>& motif_names();
std::optional<Motif> motif_named(const std::string& name);
inline bool is_terrain(Motif motif) { return motif < Motif::zone; }
inline bool is_area(Motif motif) { return motif <= Motif::village || motif == Motif::zone; }
inline bool is_linear(Motif motif) {
  return (motif >= Motif::ravine && motif <= Motif::wire && motif != Motif::ford) || motif == Motif::line ||
         motif == Motif::arrow;
}

struct Terrain : Item {
  Motif motif = Motif::scrub;
  Prose effect;
  SourceText colour;
  Name icon;  // scattered over it, instead of its motif's own symbol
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
  Name type;                 // a motif, or one of the kit's terrains
  bool is_built_in = false;  // whether its type means something without a terrain
  Motif motif = Motif::label;
  Motif built_in_motif = Motif::label;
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

  static constexpr std::string_view noun = "feature";
  std::vector<std::string> names() const;
  static void parts(auto& self, PartWalk& walk) {
    walk.link(Tie::hides_with, kinds::unit, self.unit);
    walk.link(Tie::needs, kinds::side, self.side);
    walk.link(self.is_built_in ? Tie::uses : Tie::needs, kinds::terrain, self.type);
    if (self.is_built_in) walk.falls_back(self.motif, self.built_in_motif, kinds::terrain, self.type);
  }
};

// The ground of a map or a diagram, without what stands on it.
struct Surface {
  double width = 0, height = 0;
  Units units = Units::inches;
  double north = 0;  // degrees clockwise from the top
  Grid grid;
  SourceText image;  // that lies under it all

  MapPoint centre_of(Cell cell) const;
  std::vector<MapPoint> corners_of(Cell cell) const;
  // "C4" for a square, "0304" for a hex.
  std::string reference_of(Cell cell) const;
  std::optional<Cell> cell_named(std::string_view reference) const;
};

struct Map : Item, Surface {
  std::vector<Feature> features;
  bool cartouche = true;
  bool page = true, setup = false, tiles = false;  // the ways in which it is printed

  static void parts(auto& self, PartWalk& walk) { walk.parts(self.features); }
};

// The middle of the box around a feature.
MapPoint middle_of(const Surface& map, const Feature& feature);

// A titled stretch of prose that may have an audience of its own.
struct Passage {
  Prose title;
  Prose aside;
  Prose text;
  Audience audience;
  Span span;
  Name icon, rule;
  // Of its panel on a reference card.
  SourceText colour;
  double width = 0;

  static constexpr std::string_view noun = "block";
  std::vector<std::string> names() const { return {title.words(), text.words()}; }
};

struct Scenario : Item {
  struct Force {
    Name unit;
    Prose starts;  // where or when
    Audience audience;
    Span span;

    static constexpr std::string_view noun = "force";
    std::vector<std::string> names() const { return {unit.id}; }
    static void parts(auto& self, PartWalk& walk) { walk.link(Tie::hides_with, kinds::unit, self.unit); }
  };
  struct Score {
    Prose title;
    Prose points;
    Name side;
    Audience audience;
    Span span;

    static constexpr std::string_view noun = "score";
    std::vector<std::string> names() const { return {title.words()}; }
    static void parts(auto& self, PartWalk& walk) { walk.link(Tie::needs, kinds::side, self.side); }
  };

  Name map;
  Prose situation, setup, special_rules, length, victory;
  std::vector<Passage> briefing;
  std::vector<Force> forces;
  std::vector<Score> scoring;
  std::vector<Prose> packing;

  static void parts(auto& self, PartWalk& walk) {
    walk.link(Tie::needs, kinds::map, self.map);
    walk.parts(self.briefing);
    walk.parts(self.forces);
    walk.parts(self.scoring);
    walk.umpire_only(self.packing);
  }
};

}  // namespace muster::game

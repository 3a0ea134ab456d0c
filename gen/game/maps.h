// Maps, and the scenarios played on them.
#pragma once

#include <optional>

#include "base/exact.h"
#include "game/forces.h"
#include "game/surface.h"

namespace muster::game {

struct Terrain;
struct Map;
struct Scenario;

namespace kinds {
extern const KindOf<Terrain> terrain;
extern const KindOf<Map> map;
extern const KindOf<Scenario> scenario;
}  // namespace kinds

// How a feature is drawn, from the lowest layer to the highest.
enum class Motif {
  // Areas
  clear,
  field,
  marsh,
  hill,
  ridge,
  mountains,
  lake,
  sea,
  scrub,
  woods,
  rocks,
  village,
  town,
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
  border,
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
inline bool is_area(Motif motif) { return motif <= Motif::town || motif == Motif::zone; }
inline bool is_linear(Motif motif) {
  return (motif >= Motif::ravine && motif <= Motif::border && motif != Motif::ford) || motif == Motif::line ||
         motif == Motif::arrow;
}
inline bool is_water(Motif motif) { return motif == Motif::lake || motif == Motif::sea; }
inline bool is_settlement(Motif motif) { return motif == Motif::village || motif == Motif::town; }
inline bool is_crossing(Motif motif) { return motif == Motif::bridge || motif == Motif::ford; }

struct Terrain : Item {
  Motif motif = Motif::scrub;
  Prose effect;
  SourceText colour;
  Name icon;  // scattered over it, instead of its motif's own symbol
  SourceText letter;
  Stats stats;

  static void parts(auto& self, PartWalk& walk) { walk.parts(self.stats); }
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
  Name place;  // the feature, cell or hexside that gave its point
  std::vector<Cell> cells;
  std::vector<Hexside> hexsides;  // that its points run along; or, of a bridge or ford, that they lie on
  std::optional<double> width, depth;
  std::optional<double> facing;  // degrees clockwise from the top of the map
  int contours = 3;
  Name side;
  Name unit;
  Name piece;  // a counter

  static constexpr std::string_view noun = "feature";
  std::vector<std::string> names() const;
  static void parts(auto& self, PartWalk& walk) {
    walk.link(Tie::hides_with, kinds::unit, self.unit);
    walk.link(Tie::needs, kinds::side, self.side);
    walk.link(self.is_built_in ? Tie::uses : Tie::needs, kinds::terrain, self.type);
    if (self.is_built_in) walk.falls_back(self.motif, self.built_in_motif, kinds::terrain, self.type);
  }
};

// Around its points and the centres of its cells.
MapBox box_of(const Surface& map, const Feature& feature);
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

struct Map : Item, Surface {
  // A panel beside its field of hexes. One with no text is a box to hold counters.
  struct Block : Passage {
    std::optional<MapBox> box;  // if the author has placed it
  };

  std::vector<Feature> features;
  std::vector<Block> blocks;
  bool cartouche = true, legend = true;
  bool page = true, setup = false, tiles = false, poster = false;  // the ways in which it is printed

  // The feature that has this id or label, or null.
  const Feature* feature_named(std::string_view name) const;

  static void parts(auto& self, PartWalk& walk) {
    walk.parts(self.features);
    walk.parts(self.blocks);
  }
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

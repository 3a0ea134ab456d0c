// Who fights: sides, players and units, and what their sheets record.
#pragma once

#include <optional>

#include "game/items.h"
#include "lang/value.h"

namespace muster::game {

struct Side;
struct Player;
struct StatKind;
struct Track;
struct Unit;

namespace kinds {
extern const KindOf<Side> side;
extern const KindOf<Player> player;
extern const KindOf<StatKind> stat;
extern const KindOf<Track> track;
extern const KindOf<Unit> unit_type, unit;
}  // namespace kinds

// A figure that the author states, for Muster to check against the sum.
struct StatedTotal {
  Rational value;
  Span span;
};

struct Side : Item {
  SourceText colour;
  size_t palette_index = 0;  // picks a colour where none is given
  Prose text;
  std::optional<StatedTotal> figures, points;
};

struct Player : Item {
  Name side;
  Prose text;
  std::vector<Name> tracks;

  static void parts(auto& self, PartWalk& walk) {
    walk.link(Tie::needs, kinds::side, self.side);
    walk.names(self.tracks, kinds::track);
  }
};

// How a stat prints. With `of`, it is worked out for each unit that has the stats that `of` reads.
struct StatKind : Item {
  SourceText of;
  std::string suffix;
  bool print = true;
};

struct Stat {
  std::string id;
  Span span;
  lang::Value value;  // none until `of` has been worked out
  std::string typed;
  SourceText of;
  Audience audience;
  Origin origin = Origin::published;

  static constexpr std::string_view noun = "stat";
  std::vector<std::string> names() const { return {id}; }
  static void parts(auto& self, PartWalk& walk) {
    walk.link(Tie::hides_with, kinds::stat, self.id, self.span);
  }
};
using Stats = std::vector<Stat>;

struct Figure {
  std::string name;
  Rational weight = 1;
  Stats stats;

  std::vector<std::string> names() const { return {name}; }
  static void parts(auto& self, PartWalk& walk) { walk.parts(self.stats); }
};

struct Track : Item {
  enum class Per { unit, figure, game };
  enum class Shape { box, circle, strip };

  // A row of values under the boxes: a list, or steps that read each box's `value`.
  struct Linked {
    Prose title;
    std::vector<std::string> values;
    SourceText of;
    Prose label;  // like `of`, it reads `value`
    Span span;
  };

  Per per = Per::unit;
  Shape shape = Shape::box;
  SourceText boxes;                 // steps that give how many, or else:
  SourceText from, to, step;        // steps that number them, or else:
  std::vector<lang::Value> values;  // what each box shows
  int group = 0;
  std::vector<Linked> linked;
};

// A unit type is a Unit with no side. A unit starts as a copy of its type.
struct Unit : Item {
  Name type;
  Name side;
  Name symbol;
  std::string group;         // for a copy that `count` or `names` made: the id that it was written under
  int number = 1;            // among those copies
  bool is_numbered = false;  // whether its title is that of its group, with its number
  std::vector<Figure> figures;
  Rational points = 0;
  Rational points_each = 0;
  Stats stats;
  std::vector<Name> tracks;
  Prose text;  // on its sheet
  Prose card;

  Rational total_points() const { return points + points_each * figures.size(); }
  Rational strength() const;

  static void parts(auto& self, PartWalk& walk) {
    walk.link(Tie::needs, kinds::unit_type, self.type);
    walk.link(Tie::needs, kinds::side, self.side);
    walk.parts(self.stats);
    walk.parts(self.figures);
    walk.names(self.tracks, kinds::track);
  }
};

struct ForceTotals {
  size_t units = 0;
  size_t figures = 0;
  Rational points = 0;

  void add(const Unit& unit);
};

ForceTotals totals_of(ItemRange<Unit> units, std::string_view side);

}  // namespace muster::game

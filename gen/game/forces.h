// Who fights: sides, players and units, and what their sheets record.
#pragma once

#include <optional>

#include "game/item.h"
#include "lang/value.h"

namespace muster::game {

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
};
using Stats = std::vector<Stat>;

struct Figure {
  std::string name;
  Rational weight = 1;
  Stats stats;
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
  std::string group;  // for a copy that `count` or `names` made: the id that it was written under
  int number = 1;     // among those copies
  std::vector<Figure> figures;
  Rational points = 0;
  Rational points_each = 0;
  Stats stats;
  std::vector<Name> tracks;
  Prose text;  // on its sheet
  Prose card;

  Rational total_points() const { return points + points_each * figures.size(); }
  Rational strength() const;
};

struct ForceTotals {
  size_t units = 0;
  size_t figures = 0;
  Rational points = 0;

  void add(const Unit& unit);
};

ForceTotals totals_of(const std::vector<Unit>& units, std::string_view side);

}  // namespace muster::game

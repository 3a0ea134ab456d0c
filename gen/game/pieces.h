// Things to cut out or write on: cards, counters, tools and forms.
#pragma once

#include <optional>
#include <set>

#include "base/cutting.h"
#include "game/maps.h"

namespace muster::game {

// One side of a card or counter: what its template is given.
struct Face {
  struct Field {
    std::string name;
    Prose content;  // a picture's field holds its path
    Span span;
  };

  Name layout;
  Name side;  // for its colour
  SourceText colour;
  std::vector<Field> fields;  // an empty one stands for an empty cell, and hides the set's
  Audience audience;          // of a back
  Span span;

  const Field* find(std::string_view name) const;
  // This face, with whatever it lacks taken from `defaults`.
  Face over(const Face& defaults) const;

  static constexpr std::string_view noun = "back";
  static std::vector<std::string> names() { return {}; }
  static void parts(auto& self, PartWalk& walk) { walk.link(Tie::needs, kinds::side, self.side); }
};

// Whether a field of this name holds the path of a picture.
bool is_picture_field(std::string_view name);
// Whether it is one of those that the built-in templates show.
bool is_usual_field(std::string_view name);

struct Piece {
  Span span;
  Audience audience;
  int count = 1;
  lang::Value value;  // what draw() gives: its `value`, or else its title
  Face front;
  std::optional<Face> back;
  std::string unit;  // the id of the unit that it was made from

  static constexpr std::string_view noun = "card";
  std::vector<std::string> names() const;
  static void parts(auto& self, PartWalk& walk) {
    Face::parts(self.front, walk);
    walk.part(self.back);
  }
};

// A deck, or a set of counters.
struct PieceSet : Item {
  enum class Duplex { long_edge, short_edge, fold };

  SourceText size;
  PieceShape shape = PieceShape::square;
  Cutting cutting;
  Length bleed;
  Duplex duplex = Duplex::long_edge;
  Face front;  // what its pieces share
  std::optional<Face> back;
  std::vector<Piece> pieces;
  std::optional<StatedTotal> total;
  Name map;                          // whose places its pieces' `setup` names
  bool checks_setup = true;          // false in a kit that could be older than that field's meaning
  std::set<std::string> columns;     // every field that a piece might have
  std::set<std::string> names_read;  // by its placeholders

  size_t count() const;

  static void parts(auto& self, PartWalk& walk) {
    Piece::parts(self, walk);
    walk.link(Tie::uses, kinds::map, self.map);
    walk.parts(self.pieces);
  }
};

// Distances are steps, in the kit's units, so that a tool follows the constants.
struct Tool : Item {
  enum class Type { ruler, radius, scatter, mat };

  struct Band {
    SourceText to;
    Prose title;
  };
  struct Space {
    Prose title;
    Prose text;
  };
  struct Direction {
    Prose title;        // if empty, its number
    double facing = 0;  // degrees clockwise from the top
  };

  Type type = Type::ruler;
  SourceText length;  // or radius
  std::vector<Band> bands;
  SourceText every;  // makes bands of this length
  Prose label;       // of each of those, which reads `distance`
  std::vector<Direction> directions;
  std::vector<Space> spaces;
  Prose text;
  Name side;
  int copies = 1;

  static void parts(auto& self, PartWalk& walk) { walk.link(Tie::needs, kinds::side, self.side); }
};

struct Form : Item {
  Prose text;
  std::vector<std::vector<Prose>> fields;  // those of each line
  std::vector<Prose> sections;
  int lines = 0;
  std::vector<Prose> columns;
  int rows = 0;
  int copies = 1;
  int across = 1;
  int sheets = 1;
};

// A picture that serves wherever a built-in icon does.
struct Icon : Item {
  SourceText file;
  std::string credit;
};

namespace kinds {
extern const KindOf<Icon> icon;
extern const KindOf<PieceSet> deck, counters;
extern const KindOf<Tool> tool;
extern const KindOf<Form> form;
}  // namespace kinds

}  // namespace muster::game

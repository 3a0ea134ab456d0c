// Drawings: maps, cards, counters and rulers. The origin is the top left corner, and later marks cover
// earlier.
#pragma once

#include "doc/blocks.h"
#include "page/path.h"

namespace muster::doc {

using page::Path;
using page::Shape;
using page::Stroke;
using page::Transform;

struct Icon {
  enum class Role {
    any,
    unit_symbol,  // its name is read as one if it can be, and any other icon stands in a unit's frame
    echelon,
  };

  std::string name;  // see layout/icons.h
  Rect box;
  Colour colour;
  std::optional<Colour> ground;  // inside its outline
  Span span;
  Role role = Role::any;
};

struct Picture {
  page::Asset file;
  Rect box;
  bool cover = false;  // fill the box and crop the rest, rather than fit inside it
  Span span;
};

// Where a few words stand: the point of them that `align` and `vertical` name is put `at`, and turned about
// it.
struct Placement {
  Point at;
  Align align = Align::centre;
  VerticalAlign vertical = VerticalAlign::middle;
  double degrees = 0;  // clockwise
};

// Words that never wrap, except at a line break.
struct Lettering {
  Text text;
  Placement place;
  std::string style = "label";
  Length size;  // if not the style's
  std::optional<Colour> colour;
  std::optional<Colour> halo;
  std::optional<double> letter_spacing;  // times the size
};

// Blocks that shrink until they fit their box. If they do not fit at the floor, that is `overflow`.
struct TextBox {
  Rect box;
  Blocks content;
  std::string style = "body";
  std::optional<Align> align;
  VerticalAlign vertical = VerticalAlign::top;
  std::optional<Colour> colour;
  double scale = 1;  // of the styles' sizes, before any shrinking
  Length floor = theme::smallest_text;
  std::string name;  // for the message: "the text of card 'Ambush'"
  Span span;
  Span row;                       // of the card or counter that it is on
  std::optional<size_t> growing;  // which block, if any, is a figure that takes the spare height
};

struct Mark;
using Marks = std::vector<Mark>;

struct Layer {
  Marks marks;
  Transform transform;
  Path clip;  // in the marks' own coordinates; empty for none
  // If given, each icon and each separate outline within it is left out if it comes this near to a label.
  std::optional<Length> gives_way;
  std::optional<Colour> accent;  // for its text, if it holds another drawing
};

struct Mark : std::variant<Shape, Icon, Picture, Lettering, TextBox, Layer> {
  using variant::variant;
  const variant& kind() const { return *this; }
};

// Lettering that goes to the first of its places that is clear of the frame, of obstacles and of other
// labels. If none is, it moves to the nearest clear place, with a leader line when that is far.
struct Label {
  Lettering lettering;  // its own place is the first choice
  std::vector<Placement> alternatives;
  bool optional = false;  // left out rather than moved
};

struct Drawing {
  Size size;
  Marks marks;
  std::vector<Label> labels;     // on top of the marks; earlier ones choose first
  std::vector<Rect> obstacles;   // that labels avoid, as they do all Lettering among the marks
  std::optional<Rect> frame;     // that labels stay inside, if not the whole drawing
  std::optional<Colour> accent;  // for its text, if not the document's
};

}  // namespace muster::doc

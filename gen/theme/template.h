// The design of a card or counter, as layouts/templates/ gives it.
#pragma once

#include "base/piece_shape.h"
#include "theme/theme.h"

namespace muster::theme {

// A length at the template's own size, or a share of the surrounding box.
struct Distance {
  Length length;
  double share = 0;
};

struct Part {
  enum class Kind { group, rectangle, ellipse, hexagon, line, text, icon, image, stack };
  enum class Sign { icon, symbol, echelon };  // what an icon's name is read as
  enum class Dock { none, top, bottom };
  enum class Pattern { none, lattice, rays, stripes, dots };

  Kind kind = Kind::group;
  Sign sign = Sign::icon;
  std::string source;   // the text, icon or image, with fields in braces: "Cost {value}"
  page::Asset picture;  // an image that is not a field
  std::vector<std::string> when,
      unless;  // it is shown if any of the first fields is given, and none of the second

  std::optional<Distance> left, right, top, bottom, width, height;
  Dock dock = Dock::none;  // takes its height off that edge of the box, for the parts that follow
  bool bleed = false;      // edges that lie on the cut run on past it
  double turn = 0;         // degrees clockwise

  std::optional<Paint> fill, outline, colour;
  Length line_width = 0.75_pt, radius;
  Length min_size = smallest_text;  // of its text as printed
  std::string style;                // a key of Theme::styles
  VerticalAlign vertical = VerticalAlign::middle;
  Pattern pattern = Pattern::none;
  bool ruled = false, cover = false, grows = false;
  std::vector<Part> parts;  // inside a shape or group, or down a stack
  Span span;
};

struct Template {
  Size size;                        // at any other size, its lengths and text are scaled
  std::optional<PieceShape> shape;  // that it is drawn for
  std::vector<Part> parts;
};

// A piece of a part's source: literal words, or the name of a field.
struct SourcePiece {
  std::string_view text;
  bool is_field = false;
};
std::vector<SourcePiece> split_source(std::string_view source);

}  // namespace muster::theme

// Cards and counters, drawn from a theme's templates.
#pragma once

#include <map>
#include <set>

#include "base/piece_shape.h"
#include "doc/drawing.h"

namespace muster::doc {

// An icon's field holds its name as Text. An empty field counts as missing, and what shows it is left out.
using Field = std::variant<Text, Blocks, page::Asset>;

// What a template is given. The manual lists the fields that the built-in ones show.
struct Face {
  std::string layout = "card";  // the template's name
  Span layout_span;
  Size size;
  PieceShape shape = PieceShape::square;
  std::map<std::string, Field, std::less<>> fields;
  std::map<std::string, Span, std::less<>> places;  // where the fields were written, if not at `span`
  std::optional<Colour> accent;
  std::function<void(const Icon&)> on_icon;  // told of each that is drawn
  std::string name;                          // for messages: "card 'Ambush'"
  Span span;
};

// Throws an Error if the theme has no such template. `used` gets the fields that made a difference.
Drawing draw_face(const theme::Theme& theme, const Face& face, std::set<std::string_view>* used = nullptr);
// The fields that a template shows or tests.
std::vector<std::string> fields_of(const theme::Theme& theme, std::string_view layout);

}  // namespace muster::doc

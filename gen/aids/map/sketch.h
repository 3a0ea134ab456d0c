// A map with its words and colours settled, ready to be drawn at any size on any thread.
#pragma once

#include "doc/drawing.h"
#include "game/maps.h"

namespace muster::aids {

struct Sketch {
  struct Feature : game::Feature {
    doc::Text words;
    std::optional<doc::Colour> colour;  // its side's, or its terrain's own
    std::string icon;
    size_t side_number = 0;  // from 0; a unit's frame shows it, for pages printed in grey
  };

  game::Surface map;
  std::vector<Feature> features;  // in the order drawn
  theme::Palette colours;
  bool fills = true;
  std::string north, extent;  // "N", "72″ × 60″"
  doc::Text title;            // for its cartouche
  page::Asset picture;        // under everything
  Span span;
  bool measured = false;  // a set-up plan, with distances along its edges
};

// To fit the room, with its scale bar and grid references.
doc::Drawing draw_map(const Sketch& sketch, const doc::Room& room);
// Just the ground, at true size.
doc::Drawing draw_table(const Sketch& sketch);
// A sample of a feature's kind, for the legend.
doc::Drawing draw_swatch(const Sketch& sketch, const Sketch::Feature& feature);

// "12½″", "3 km"
std::string distance_text(const game::Surface& map, double distance);

}  // namespace muster::aids

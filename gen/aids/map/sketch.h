// A map with its words and colours settled, ready to be drawn at any size on any thread.
#pragma once

#include "aids/pieces.h"
#include "doc/drawing.h"
#include "game/maps.h"

namespace muster::aids {

struct Sketch {
  struct Feature : game::Feature {
    doc::Text words;
    std::optional<doc::Colour> colour;  // its side's, or its terrain's own
    std::string icon;
    size_t side_number = 0;              // from 0; a unit's frame shows it, for pages printed in grey
    std::optional<CounterFace> counter;  // in place of that frame
  };

  game::Surface map;
  std::vector<Feature> features;  // in the order drawn
  theme::Palette colours;
  bool fills = true;
  std::string north, extent;           // "N", "72″ × 60″"
  doc::Text title;                     // for its cartouche
  page::Asset picture;                 // under everything
  std::optional<doc::Colour> paper;    // of clear ground
  std::optional<game::MapBox> window;  // the part that a page shows, if not all
  Span span;
  bool measured = false;  // a set-up plan, with distances along its edges
};

// To fit the room, with its scale bar and grid references.
doc::Drawing draw_map(const Sketch& sketch, const doc::Room& room);
// The whole sheet, with nothing around it. `unit` is the size of one of the map's units.
doc::Drawing draw_sheet(const Sketch& sketch, Length unit);
// Its ground, and whatever is marked beside that.
game::MapBox box_in_use(const Sketch& sketch);

// "12½″", "3 km"
std::string distance_text(const game::Surface& map, double distance);

}  // namespace muster::aids

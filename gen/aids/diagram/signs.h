// A diagram with its places, words and colours settled, ready to be drawn at any size on any thread.
#pragma once

#include "aids/diagram/plotting.h"
#include "aids/map/canvas.h"

namespace muster::aids {

struct PlottedSign : Plotted {
  game::Sign sign = game::Sign::base;
  bool is_arrow = false;  // a measure with one head
  doc::Text words;
  doc::Colour colour;
  size_t side_number = 0;  // the first side's bases are solid, and the others' ringed, for pages in grey
  game::Name icon;
  std::optional<CounterFace> face;
  int figures = 1, ranks = 1, lost = 0;
  bool round = true, faded = false;
  int number = 0;  // of a call-out
};

struct DiagramSketch {
  Sketch ground;
  std::vector<PlottedSign> signs;
  std::vector<Footprint> screens;         // bases that block sight
  std::vector<Sketch::Feature> blockers;  // and terrain that does
  Rect bounds;                            // that must show, as plotted
  double base = 1;                        // the width of a usual figure
  bool is_fitted = true, has_north = false, has_scale = false;
  game::Breadth breadth;
};

doc::Drawing draw_diagram(const DiagramSketch& diagram, Size room);
// The edge of a radius, or of an arc with its two sides.
Points reach_of(const PlottedSign& sign);

}  // namespace muster::aids

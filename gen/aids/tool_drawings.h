// The shapes of the table tools. Each is in pieces that fit both A4 and Letter.
#pragma once

#include "aids/composer.h"

namespace muster::aids {

// Something that measures, with its distances worked out, in the kit's units.
struct Gauge {
  struct Band {
    double to = 0;
    doc::Text label;
  };

  doc::Text title;
  double length = 0;
  std::vector<Band> bands;
  game::Units units = game::Units::inches;
  doc::Colour colour, ink;
  bool fills = true;
  std::string glue;
  Span span;
};

std::vector<doc::Drawing> ruler_drawings(const Gauge& gauge);
// A whole circle, or its halves or quarters.
std::vector<doc::Drawing> radius_drawings(const Gauge& gauge);
doc::Drawing scatter_drawing(Composer& composer, const game::Tool& tool, const Gauge& gauge);
// mats.cpp
doc::Drawing mat_drawing(Composer& composer, const game::Tool& tool);

}  // namespace muster::aids

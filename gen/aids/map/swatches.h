// Samples of what is on a map, for legends and charts.
#pragma once

#include "aids/map/sketch.h"

namespace muster::aids {

// A strip of ground, or a unit's symbol.
doc::Drawing draw_swatch(const Sketch& sketch, const Sketch::Feature& feature);
// One hex, so wide, that is filled, crossed or edged as the feature does.
doc::Drawing draw_hex_swatch(const Sketch& sketch, const Sketch::Feature& feature, Length across);

}  // namespace muster::aids

// The key to a map's terrain and units.
#pragma once

#include "aids/composer.h"
#include "aids/map/sketch.h"

namespace muster::aids {

// In a box. Nothing, if there is nothing to explain.
doc::Blocks legend_of(Composer& composer, const Sketch& sketch, bool is_framed = true);

}  // namespace muster::aids

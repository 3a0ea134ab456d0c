// How to set a map up.
#pragma once

#include "aids/deployment.h"
#include "aids/map/sketch.h"

namespace muster::aids {

// The map with distances along its edges, and where each feature lies.
doc::Blocks terrain_plan(Composer& composer, const game::Map& map);
// The counters in their places, in parts large enough to read them; then by place, and by turn of arrival.
doc::Blocks counter_plan(Composer& composer, const game::Map& map);
// Stands those that start on the map in their places.
void add_counters(const PlacedCounters& counters, Sketch& sketch);

}  // namespace muster::aids

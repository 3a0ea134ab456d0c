// Counters that are set up or arrive, with their faces.
#pragma once

#include "aids/pieces.h"
#include "view/deployment.h"

namespace muster::aids {

struct PlacedCounter : view::Placement {
  CounterFace face;
};
using PlacedCounters = std::vector<PlacedCounter>;

// Without any that cannot be drawn, which are reported.
PlacedCounters with_faces(Composer& composer, const std::vector<view::Placement>& placements);
// The id of the side whose colour it has, or nothing.
std::string side_of(const view::View& view, const view::Placement& placement);
// Their pictures in a row, no taller than `height`, with how many there are of each.
doc::Text counter_pictures(Composer& composer, std::span<const PlacedCounter> counters, Length height);
// In runs that share a place, in the order of the places' names.
std::vector<std::span<const PlacedCounter>> by_place(PlacedCounters& counters);

}  // namespace muster::aids

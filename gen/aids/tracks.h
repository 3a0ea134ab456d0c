#pragma once

#include "aids/composer.h"

namespace muster::aids {

struct TrackStyle {
  bool labelled = false;
  Length box_size;  // if not the theme's
  std::optional<doc::Colour> colour;
  size_t most_across = 4;  // of boxes that picture counters
};

// The track as it is for whoever `scope` describes. Empty if it has no boxes.
doc::Blocks track_blocks(Composer& composer, const game::Track& track, const view::Scope& scope,
                         const TrackStyle& style);

// Under its heading, with boxes large enough to hold a marker.
doc::Blocks marker_track(Composer& composer, const game::Track& track);

}  // namespace muster::aids

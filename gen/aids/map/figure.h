// A map within a page.
#pragma once

#include "aids/composer.h"
#include "aids/map/sketch.h"

namespace muster::aids {

Sketch::Feature sketched(Composer& composer, const game::Feature& feature);
Sketch sketch_of(Composer& composer, const game::Surface& map, const std::vector<game::Feature>& features,
                 const Span& span);

// To fit its room, with or without a legend.
doc::Figure figure_of(Composer& composer, Sketch sketch, double height, bool has_legend);
// What is laid out before the game, and stays where it is.
std::vector<game::Feature> fixed_features(const game::Map& map);
// With its legend. `height` is the share of a page that it may take.
doc::Figure map_figure(Composer& composer, const game::Map& map, double height);
doc::Text terrain_name(Composer& composer, const game::Feature& feature);
// What the map calls the feature or cell with this id.
doc::Text place_name(Composer& composer, const game::Map& map, const std::string& id);

}  // namespace muster::aids

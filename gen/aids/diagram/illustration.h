// Diagrams and flowcharts within a page.
#pragma once

#include "aids/composer.h"

namespace muster::aids {

// With its title and caption. Nothing if the item is of another kind.
std::optional<doc::Blocks> illustration(Composer& composer, const game::Item& item, Titling titling);

// These give nothing if there is nothing to draw, or a fault has been reported.
std::optional<doc::Figure> diagram_figure(Composer& composer, const game::Diagram& diagram);
std::optional<doc::Figure> flowchart_figure(Composer& composer, const game::Flowchart& chart);

}  // namespace muster::aids

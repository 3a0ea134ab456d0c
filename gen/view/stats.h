#pragma once

#include <array>

#include "view/view.h"

namespace muster::view {

// Those whose items have stats, each before any that reads it.
std::array<const game::Kind*, 5> worked_out_kinds();

// The items with a value for each stat that has `of`, worked out in the order written. Units that have none
// stay shared.
game::Items with_stats_worked_out(View& view, game::Items items);

}  // namespace muster::view

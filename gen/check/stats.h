#pragma once

#include "check/view.h"

namespace muster::check {

// Gives a value to each stat that has `of`, in the order written. Returns whether there were any.
bool work_out_stats(View& view, game::Game& game);

}  // namespace muster::check

// Rewrites a routine into an equal one that the planner can work on.
#pragma once

#include "lang/routine.h"

namespace muster::odds {

struct Rewritten {
  lang::Block body;
  size_t width = 0;  // of its frame, which may have more slots than the routine's
};

// In the result, only an assignment to a name or to the scratch slot has a value that rolls. A pool is rolled
// as late as it can be, and a loop that only adds up something for each of a pool's dice becomes a sum of
// like dice.
Rewritten rewritten(const lang::Routine& routine);

}  // namespace muster::odds

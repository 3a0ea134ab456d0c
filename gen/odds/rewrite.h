// Rewrites a routine into an equal one that the planner can work on.
#pragma once

#include "lang/routine.h"

namespace muster::odds {

struct Rewritten {
  lang::Block body;
  size_t width = 0;  // of its frame, which may have more slots than the routine's
};

// In the result, only an assignment to a name or to the scratch slot has a value that rolls. A pool that is
// read once is moved to where it is read, a loop over a pool whose order does not matter rolls one die a
// turn, and a loop over a deal takes one card a turn: all spare the solver from listing hands.
Rewritten rewritten(const lang::Routine& routine);

}  // namespace muster::odds

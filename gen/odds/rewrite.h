// Rewrites a routine into an equal one that the planner can work on.
#pragma once

#include "lang/routine.h"

namespace muster::odds {

// In the result, only an assignment to a name or to the scratch slot has a value that rolls. A pool that is
// read once is moved to where it is read, and a loop over a pool whose order does not matter rolls one die a
// turn: both spare the solver from listing the pools.
lang::Block rewritten(const lang::Routine& routine);

}  // namespace muster::odds

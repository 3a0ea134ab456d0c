// Joins loops that roll more dice for each of a pool's. They can then take a die a turn (see rewrite.h),
// where a walk would make those rolls again for each number of dice on a face.
#pragma once

#include "lang/routine.h"

namespace muster::odds {

// Where a pool is named and then read by several loops that do not affect each other, and one of them rolls,
// makes one loop do the work of them all.
void fuse_pool_loops(lang::Block& block);

}  // namespace muster::odds

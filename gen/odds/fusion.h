// Joins loops over the same pool. A pool that only one loop reads need not be listed: see rewrite.h.
#pragma once

#include "lang/routine.h"

namespace muster::odds {

// Where a pool is named and then read by several loops that do not affect each other, makes one loop do the
// work of them all.
void fuse_pool_loops(lang::Block& block);

}  // namespace muster::odds

// A pool that a loop reads from its highest die down need not be rolled whole. A cursor stands in for it, and
// rolls each face as the loop comes to it. Two pools of ten d6 then make a few thousand states, where listing
// them makes nine million pairs. It serves loops that roll as they go, whose states a walk cannot merge.
#pragma once

#include "lang/routine.h"
#include "odds/budget.h"
#include "odds/weighted.h"

namespace muster::odds {

// If `block[at]` names a pool that is read only as len(pool) and as pool[i] in one later `for i in 1..n`
// that rolls, makes it a cursor. `reads` is how often the routine reads the name.
void use_cursor(lang::Block& block, size_t at, size_t reads);

// A cursor before the first die. `die` may be null if there are no dice, and has no tallies.
lang::Value opened_cursor(const Weighted* die, int64_t size, const Span& place);
// The odds of the cursor at the next die.
Weighted stepped_cursor(const lang::Value& cursor, Budget& budget, const Span& place);

}  // namespace muster::odds

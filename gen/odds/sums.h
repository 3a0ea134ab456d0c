// Sums and comparisons of independent rolls.
#pragma once

#include <optional>

#include "lang/routine.h"
#include "odds/budget.h"
#include "odds/weighted.h"

namespace muster::odds {

// The sum of `n` independent copies of `one`, whose values must all be numeric.
Weighted sum_of_copies(const Weighted& one, int64_t n, Budget& budget, const Span& place);

// `a` plus or minus `b`, pair by pair, or for long runs of whole numbers by one large multiplication.
Weighted add_odds(const Weighted& a, lang::Op op, const Weighted& b, Budget& budget, const Span& place);

// A comparison, in one sweep up both. Nothing unless all their values are numbers.
std::optional<Weighted> compare_odds(const Weighted& a, lang::Op op, const Weighted& b, Budget& budget,
                                     const Span& place);

// The highest result rolls again and adds, at most `depth` more times.
Weighted exploded(const Weighted& die, int64_t depth, Budget& budget, const Span& place);

// The numbers of the rows, from the lowest value to the highest.
std::vector<size_t> ascending_order(const Weighted& odds);

}  // namespace muster::odds

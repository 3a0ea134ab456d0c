// Rules of the language that the sampler and the solver must apply alike.
#pragma once

#include <vector>

#include "base/diagnostic.h"
#include "lang/routine.h"
#include "odds/rows.h"

namespace muster::odds {

// The work of an operation that reads or makes the whole of a value.
uint64_t work_of_large(const lang::Value& value);
inline uint64_t work_of(const lang::Value& value) {
  return value.bytes() == lang::word_bytes ? 0 : work_of_large(value);
}

// The result of a call whose `given` did not hold. No steps can give it.
const lang::Value& rejection();
// The arguments in their slots.
std::vector<lang::Value> frame_for(const lang::Routine& routine, Row arguments, size_t width);
// `sum` += `amount` or -= `amount`, where an empty sum is nothing yet.
void accumulate(lang::Value& sum, lang::Op op, const lang::Value& amount, const Span& place);
// How many dice, rolls or cards: from 0 up to the limit.
int64_t dice_count_of(const lang::Value& value, const Span& place);
int64_t faces_of(const lang::Value& value, const Span& place);
// How many cards a `draw` or `deal` takes from `cards`.
int64_t hand_size_of(const lang::Expr& expr, Row cards, const lang::Value& amount);
Row choices_of(const lang::Value& list, const Span& place);
Rational probability_of(const lang::Value& value, const Span& place);
Error endless_loop(const Span& place, const lang::Routine& routine, const std::vector<lang::Slot>& slots,
                   Row state);
// What to do about a counter that grows without bound.
std::string counter_advice(std::string_view name);
Error impossible_given(const lang::Routine& routine);

}  // namespace muster::odds

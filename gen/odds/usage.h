// Which names a piece of the steps reads and writes.
#pragma once

#include <span>

#include "lang/routine.h"

namespace muster::odds {

using lang::SlotSet;

// `x += 1` is not a reading of x: it matters only if something else reads x later.
struct Usage {
  SlotSet reads;
  SlotSet exposed;  // may be read before it is assigned
  SlotSet assigned;
  SlotSet accumulated;
  SlotSet replaced;  // assigned on every path that goes on
  bool may_finish = false;
  bool has_rolling_loop = false;

  SlotSet written() const { return assigned | accumulated; }
  SlotSet live_before(const SlotSet& live_after) const { return exposed | (live_after & ~replaced); }
};

SlotSet reads_of(const lang::Expr& expr);
Usage usage_of(const lang::Statement& statement);
Usage usage_of(std::span<const lang::Statement> statements);

}  // namespace muster::odds

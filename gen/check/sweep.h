// Runs a procedure on every combination of the values that its inputs declare.
#pragma once

#include <set>

#include "odds/engine.h"

namespace muster::check {

struct Sweep {
  // `unswept` is for a procedure with an input that declares no values.
  enum class Extent { unswept, complete, partial };

  Extent extent = Extent::unswept;
  std::set<const lang::Modifier*> effective;  // those that changed the odds, if it was complete
};

// Reports each fault once, with the first inputs that show it.
Sweep sweep(const lang::Procedure& procedure, odds::Engine& engine, Diagnostics& diagnostics);

}  // namespace muster::check

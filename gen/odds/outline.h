// Finds the least that some statements need to know of the state that they start in.
#pragma once

#include <memory>
#include <span>

#include "odds/plan.h"

namespace muster::odds {

struct Outline {
  std::unique_ptr<Kernel> kernel;  // with its key and outputs, but no steps yet
  lang::Block statements;          // these read the hoisted slots
  Usage usage;                     // of those statements
  SlotSet whole;                   // the slots whose whole value is in the key
  SlotSet hoisted_reads;
};

// `width` is that of the states outside. `always_runs` is false for the body of a loop.
Outline outline(std::span<const lang::Statement> statements, const SlotSet& live_after, size_t width,
                bool always_runs);

}  // namespace muster::odds

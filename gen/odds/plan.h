// A routine rearranged for the solver, which pushes a weighted set of states through it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "odds/budget.h"
#include "odds/memo.h"
#include "odds/pools/region.h"
#include "odds/usage.h"
#include "odds/weighted.h"

namespace muster::odds {

struct Step;
using Steps = std::vector<Step>;

// A roll, or a stretch of steps, whose effect depends on less than the whole state, and so is worked out once
// for all the states that agree on that. A round of a battle may read the armies only as min(3, army), and
// change them only by taking losses: then a handful of effects serve every size of army.
struct Kernel {
  struct Hoisted {
    lang::Expr value;
    bool may_be_unused = false;  // so a fault in it counts only when it is read
  };
  using Output = pools::Region::Output;

  // The key: these, which go into the slots from `first_hoisted` on, then the carried slots.
  std::vector<Hoisted> hoisted;
  lang::Slot first_hoisted = 0;
  std::vector<lang::Slot> carried;
  std::vector<Output> outputs;
  size_t width = 0;

  // One of these three is the work.
  std::optional<lang::Expr> roll;  // gives the one output
  std::unique_ptr<pools::Region> region;
  Steps steps;
  std::optional<lang::Expr> rounds;  // the steps are repeated, and no round depends on an earlier one
  Span span;
  mutable Memo<Odds> effects;
};

// No expression here rolls, except within a kernel.
struct Step {
  enum class Kind { advance, branch, repeat, each, loop };

  Kind kind = Kind::advance;
  Span span;

  // To advance: apply the kernel if there is one, run the plain statements, and forget what is not live.
  // Where a kernel's region is not walked, the body takes its place.
  std::unique_ptr<Kernel> kernel;
  lang::Block plain;
  SlotSet live;

  lang::Expr head;  // the condition, count or list
  lang::Slot item = 0;
  Steps body, otherwise;
  bool may_finish = false;
  std::vector<lang::Slot> reads;     // the names that can steer a loop
  std::vector<lang::Slot> counters;  // those that it only adds to
};

struct Plan {
  size_t width = 0;
  std::optional<lang::Expr> roll;  // if the routine is one expression
  Steps steps;
};

Plan plan_routine(const lang::Routine& routine, Budget& budget);
// Statements that run within a kernel, and list all their pools.
Steps plan_listing(lang::Block statements, const Kernel& kernel, Budget& budget);

}  // namespace muster::odds

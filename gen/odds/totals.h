// Plays steps many times, and keeps only the totals.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "host/executor.h"
#include "odds/distribution.h"
#include "odds/sampler.h"
#include "odds/weighted.h"

namespace muster::odds {

struct Totals {
  struct Tally {
    Rational sum, squares;
  };

  void add(const Sample& sample);
  void add(const Totals& other);

  Weighted results{1, 1};  // how often each came
  std::map<std::string, Tally> tallies;
};

// The runs are shared out in blocks, each with dice of its own, so the totals do not depend on how many cores
// the executor has. Both throw the first fault that a run meets.
Totals estimated_totals(const lang::Library& library, const lang::Program& program,
                        const std::vector<lang::Value>& arguments, const Sampling& sampling,
                        const host::Executor& executor, Budget& budget);
// One run after another, as sample() would give them. The budget holds for each batch of runs.
Totals rolled_totals(const lang::Library& library, const lang::Program& program, uint64_t runs,
                     DiceSource& dice, Budget& budget);

}  // namespace muster::odds

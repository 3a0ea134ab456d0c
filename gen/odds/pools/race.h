// The odds of a region, without listing its pools. This is the way in to the folder.
//
// The steps run once with the number of dice on each face unknown (executor.h), which gives their results as
// terms (terms.h). A walk (walk.h) then settles those numbers face by face, and the terms simplify as it
// goes. What is left of a term is all that the question needs to remember, however its loops were written.
//
// The order of the faces can matter enormously, and is hard to foresee, so the orders race.
#pragma once

#include <vector>

#include "odds/pools/walk.h"

namespace muster::odds::pools {

// It has neither if the pools are better listed.
struct Walked {
  Odds outputs;
  // Or hands with which the steps may fail. To run them with these gives the message.
  std::optional<std::vector<Example>> failure;
};

Walked walk_region(Region& region, Row frame, const Oracle& oracle, Budget& budget);

}  // namespace muster::odds::pools

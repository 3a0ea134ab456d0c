// The orders in which a walk can take the faces of some pools.
#pragma once

#include <vector>

#include "odds/pools/executor.h"

namespace muster::odds::pools {

struct Order {
  enum class Pools {
    together,  // face by face
    abreast,   // die by die: each state takes the next face of whichever pool has placed fewest
    first_to_last,
    last_to_first,
  };
  static constexpr size_t most_abreast = 5;

  Direction direction = Direction::down;
  Pools pools = Pools::together;
};

struct Stop {
  size_t pool = 0;
  size_t face = 0;
};

// The faces that the executor's root reads, in that order.
std::vector<Stop> stops_of(Executor& executor, Order order);
// The rank of each variable, by its label.
std::vector<uint32_t> ranks_of(Executor& executor, const std::vector<Stop>& stops);
// Each order, with first those in which what is learnt early need not be remembered long.
std::vector<Order> promising_orders(Executor& executor);

}  // namespace muster::odds::pools

// Takes the faces of some pools in one order. At each it decides how many of the dice that are left show it,
// with binomial weights, or for cards hypergeometric ones. A state is the term that is left of the question,
// and how many dice each pool has left.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "odds/pools/orders.h"
#include "odds/pools/substitution.h"

namespace muster::odds::pools {

// What a pool, which is written at `span`, came to.
struct Example {
  Span span;
  lang::Value hand;
};

// A walk throws Unsuited once the budget has spent more than this, or the meter shows more memory.
struct Patience {
  uint64_t work = 0;
  int64_t bytes = 0;
};

class Walk {
 public:
  // The executor must have the order's direction.
  Walk(std::unique_ptr<Executor> executor, Order order, Patience patience, Budget& budget, const Span& place);

  // Because it has passed every stop, or has found that the steps may fail.
  bool is_over() const { return failure_ || next_stop_ > stops_.size(); }
  // How many moves the next step has to try.
  double moves_ahead() const;
  void step();

  // Once it is over: hands with which the steps may fail, or else the odds of the region's outputs.
  std::optional<std::vector<Example>> failure() const;
  Weighted outputs() &&;

 private:
  // So many dice showed the face of a stop, after the choices that `earlier` leads to.
  struct Choice {
    uint32_t earlier = 0;
    uint32_t stop = 0;
    int64_t count = 0;
  };
  struct States {
    Weighted weights;               // of a term, and the numbers of dice left as digits of one number
    std::vector<uint32_t> choices;  // one way to each
  };

  Term term_of(size_t state) const { return Term::from_bits(states_.weights.row(state)[0].small()); }
  int64_t dice_left(size_t state) const { return states_.weights.row(state)[1].small(); }
  int64_t dice_left(size_t state, size_t pool) const {
    return dice_left(state) / places_[pool] % (executor_->pools()[pool].size + 1);
  }
  Weight ways_to_fill(size_t pool, int64_t dice) const;
  Weight& reach(States& states, Term term, int64_t dice_left, Choice choice);
  void begin();
  void pass(Stop stop);
  void take_actions();
  void spend(uint64_t work);

  std::unique_ptr<Executor> executor_;
  Terms& terms_;
  Substitution substitution_;
  Patience patience_;
  Budget& budget_;
  const Span& place_;
  std::vector<Stop> stops_;
  size_t next_stop_ = 0;         // from 1
  std::vector<int64_t> places_;  // the place value of each pool's digit
  std::vector<Weight> rest_;     // of each pool's faces that are not yet passed
  States states_;
  std::vector<Choice> choices_;
  std::optional<uint32_t> failure_;
  lang::Metered memory_;
};

}  // namespace muster::odds::pools

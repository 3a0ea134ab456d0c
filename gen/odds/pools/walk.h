// Takes the faces of some pools in one order. At each it decides how many of the dice that are left show it,
// with binomial weights, or for cards hypergeometric ones. A state is the term that is left of the question,
// and how many dice each pool has left.
#pragma once

#include <map>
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
  Walk(std::unique_ptr<Executor> executor, Order order, Budget& budget, const Span& place);

  // Because it has passed every stop, or has found that the steps may fail.
  bool is_over() const { return failure_ || steps_ > stops_.size(); }
  // How many moves the next step has to try, after the first.
  double moves_ahead() const;
  void step(Patience patience);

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
  // The last two have a digit for each pool.
  struct State {
    Term term;
    int64_t dice_left = 0;
    int64_t stops_passed = 0;  // only if the pools go abreast
  };
  struct States {
    Weighted weights;
    std::vector<uint32_t> choices;  // one way to each
  };
  struct Track {
    int64_t place = 1;          // the place value of the pool's digit among the dice left
    std::vector<size_t> stops;  // the pool's own
  };

  static State state_in(const States& states, size_t number);
  State state_at(size_t number) const { return state_in(states_, number); }
  int64_t dice_left(const State& state, size_t pool) const {
    return state.dice_left / tracks_[pool].place % (executor_->pools()[pool].size + 1);
  }
  size_t next_stop(const State& state) const;
  Weight ways_to_fill(size_t pool, const Weight& faces, int64_t dice) const;
  Weight& reach(States& states, const State& state, Choice choice);
  void begin();
  void pass_stops();
  void pass(size_t stop, const std::vector<uint32_t>& states, States& next);
  void take_actions();
  States after_actions(const std::map<Term, std::vector<uint32_t>>& by_action);
  void spend(uint64_t work);

  std::unique_ptr<Executor> executor_;
  Terms& terms_;
  Substitution substitution_;
  Patience patience_;
  Budget& budget_;
  const Span& place_;
  std::vector<Stop> stops_;
  bool is_abreast_;
  size_t steps_ = 0;
  std::vector<Track> tracks_;  // by pool
  std::vector<Weight>
      later_;  // by stop: the weight of its pool's faces that come after it, or are never read
  States states_;
  std::vector<Choice> choices_;
  std::optional<uint32_t> failure_;
  lang::Metered memory_;
};

}  // namespace muster::odds::pools

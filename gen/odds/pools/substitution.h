// Puts a value in place of a variable or an action, in many terms that share most of their parts.
#pragma once

#include <vector>

#include "odds/pools/executor.h"

namespace muster::odds::pools {

class Substitution {
 public:
  explicit Substitution(Executor& executor) : executor_(executor), terms_(executor.terms()) {}

  // `target` is an action that is ready, or else the variable of the lowest rank that its pool has left.
  void start(Term target, Term value);
  // For a term that is older than the start.
  Term operator()(Term term) { return may_change(term) ? changed(term) : term; }

 private:
  struct Known {
    uint32_t round = 0;
    Term result;
  };

  bool may_change(Term term) const {
    return rank_ == Terms::no_rank ? terms_.ready(term) != unset && terms_.ready(term) <= target_
                                   : terms_.first_rank(term) <= rank_ && terms_.reads_pool(term, pool_);
  }
  Term changed(Term term);
  Term rebuilt(Term term);

  Executor& executor_;
  Terms& terms_;
  Term target_;
  uint32_t rank_ = Terms::no_rank;
  size_t pool_ = 0;
  uint32_t round_ = 0;
  std::vector<Known> known_;  // by the term's index
  std::vector<Term> operands_;
};

}  // namespace muster::odds::pools

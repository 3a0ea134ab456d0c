// The work that the odds of a kit may take.
#pragma once

#include "host/executor.h"
#include "odds/budget.h"

namespace muster::view {

// Each question has a budget of its own. A run, such as one check of a kit, may spend a few of those, and
// asks nothing more once a question has used its budget up. Not for sharing between threads.
class Allowance {
 public:
  static constexpr uint64_t budgets_in_a_run = 4;

  Allowance(double factor, std::shared_ptr<const host::Stack> stack,
            std::shared_ptr<const host::Executor> executor);
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;

  void start_run();
  // Runs `work` on a fresh budget, unless it is part of another question.
  template <typename Work>
  auto question(Work&& work) {
    const Question open(*this);
    return work();
  }
  // Counts work that was done in an earlier run. Returns whether this one has room for it.
  bool charge(uint64_t work);

  odds::Budget& budget() { return budget_; }
  const host::Executor& executor() const { return *executor_; }
  bool is_used_up() const { return is_used_up_; }
  uint64_t spent() const { return spent_; }

 private:
  class Question {
   public:
    explicit Question(Allowance& allowance);
    Question(const Question&) = delete;
    Question& operator=(const Question&) = delete;
    ~Question();

   private:
    Allowance& allowance_;
    uint64_t start_ = 0;
  };

  odds::Budget budget_;
  std::shared_ptr<const host::Executor> executor_;  // for estimates
  uint64_t most_;
  uint64_t spent_ = 0;
  int open_questions_ = 0;
  bool is_used_up_ = false;
};

}  // namespace muster::view

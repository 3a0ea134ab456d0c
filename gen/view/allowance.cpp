#include "view/allowance.h"

#include <algorithm>

namespace muster::view {

Allowance::Allowance(double factor, std::shared_ptr<const host::Stack> stack,
                     std::shared_ptr<const host::Executor> executor)
    : budget_(factor, std::move(stack)),
      executor_(executor ? std::move(executor) : std::make_shared<host::Executor>()),
      most_(budgets_in_a_run * budget_.left()) {}

void Allowance::start_run() {
  spent_ = 0;
  is_used_up_ = false;
}

bool Allowance::charge(uint64_t work) {
  if (is_used_up_ || spent_ + work > most_) return false;
  spent_ += work;
  return true;
}

Allowance::Question::Question(Allowance& allowance) : allowance_(allowance) {
  if (allowance.open_questions_++ > 0) return;
  allowance.budget_.renew(allowance.most_ - std::min(allowance.spent_, allowance.most_));
  start_ = allowance.budget_.spent();
}

Allowance::Question::~Question() {
  if (--allowance_.open_questions_ > 0) return;
  allowance_.spent_ += allowance_.budget_.spent() - start_;
  allowance_.is_used_up_ |= allowance_.budget_.is_used_up();
}

}  // namespace muster::view

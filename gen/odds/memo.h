#pragma once

#include <memory>
#include <vector>

#include "odds/rows.h"

namespace muster::odds {

// Answers by their keys, which all have one length.
template <typename Answer>
class Memo {
 public:
  bool empty() const { return answers_.empty(); }
  // Good until the next change.
  const Answer* find(Row key) {
    const std::optional<size_t> number = keys_.size() == 0 ? std::nullopt : keys_.find(key);
    return number ? &answers_[*number] : nullptr;
  }
  void store(Row key, Answer answer) {
    if (answers_.empty()) keys_ = Rows(key.size());
    if (keys_.intern(key) == answers_.size()) answers_.push_back(std::move(answer));
  }

 private:
  Rows keys_{0};
  std::vector<Answer> answers_;
};

}  // namespace muster::odds

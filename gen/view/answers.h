// The answers to costly questions, kept across audiences, aids and edits.
#pragma once

#include "odds/distribution.h"
#include "view/record.h"

namespace muster::view {

struct Answer {
  odds::Distribution odds;
  Usage usage;
};

// Not for sharing between threads.
class Answers {
 public:
  // `question` stands for the steps and for every definition that they lead to. Null if it is not known.
  const Answer* find(Digest question, const std::vector<lang::Value>& arguments) const;
  // Keeps it only if that is cheaper than to work it out again, and forgets the rest when they grow too many.
  void offer(Digest question, const std::vector<lang::Value>& arguments, const Answer& answer, uint64_t work);

 private:
  struct Kept {
    std::vector<lang::Value> arguments;
    Answer answer;
  };

  std::unordered_map<Digest, Kept, Digest::Hash> kept_;
  size_t bytes_ = 0;
};

}  // namespace muster::view

#include "view/answers.h"

namespace muster::view {
namespace {

Digest with_arguments(Digest question, const std::vector<lang::Value>& arguments) {
  for (const lang::Value& argument : arguments) question.add(argument.hash());
  return question;
}

}  // namespace

const Answer* Answers::find(Digest question, const std::vector<lang::Value>& arguments) const {
  const auto found = kept_.find(with_arguments(question, arguments));
  return found != kept_.end() && found->second.arguments == arguments ? &found->second.answer : nullptr;
}

void Answers::offer(Digest question, const std::vector<lang::Value>& arguments, const Answer& answer,
                    uint64_t work) {
  constexpr uint64_t least_work = 5000;
  constexpr size_t most_bytes = size_t{32} << 20;
  constexpr size_t bytes_an_answer = 400, bytes_an_outcome = 40;
  if (work < least_work) return;
  const size_t weight = 8 * mpz_size(answer.odds.total.get_mpz_t());
  size_t bytes = bytes_an_answer;
  for (const odds::Outcome& outcome : answer.odds.outcomes)
    bytes += bytes_an_outcome + weight + outcome.value.bytes();
  if (bytes > most_bytes / 2) return;
  if ((bytes_ += bytes) > most_bytes) {
    kept_.clear();
    bytes_ = bytes;
  }
  kept_[with_arguments(question, arguments)] = {arguments, answer};
}

}  // namespace muster::view

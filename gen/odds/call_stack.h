// The calls in progress: for messages, for finding endless recursion, and for finding room for deep
// recursion.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "lang/routine.h"
#include "odds/rows.h"

namespace muster::odds {

// "test(level: 15)", or "range = 5, rounds = 4" for steps that are not a procedure.
std::string describe_call(const lang::Routine& routine, Row arguments);

class CallStack {
 public:
  // Runs `body` as a call. If it throws, the call stays on the stack for `explained`.
  template <typename Body>
  auto within(const lang::Routine& routine, Row arguments, const Span& place, Body&& body) {
    push(routine, arguments, place);
    std::optional<decltype(body())> result;
    if (needs_large_stack()) {
      on_large_stack([&] { result.emplace(body()); }, place);
    } else {
      result.emplace(body());
    }
    pop();
    return std::move(*result);  // NOLINT(bugprone-unchecked-optional-access): set on both paths.
  }

  // The error with the calls that led to it named in its message. Empties the stack.
  Error explained(const Error& error);

  size_t depth() const { return calls_.size(); }
  const lang::Routine& routine() const { return *calls_.back().routine; }
  Row arguments() const { return arguments_of(calls_.back()); }

 private:
  struct Call {
    const lang::Routine* routine = nullptr;
    size_t first_argument = 0;
  };

  Row arguments_of(const Call& call) const {
    return Row(arguments_).subspan(call.first_argument, call.routine->parameters.size());
  }
  void push(const lang::Routine& routine, Row arguments, const Span& place);
  void pop();
  bool needs_large_stack() const;
  void on_large_stack(const std::function<void()>& work, const Span& place);

  std::vector<Call> calls_;
  std::vector<lang::Value> arguments_;
  size_t height_ = 0;              // of all the calls' syntax trees, which stands for the stack that they use
  uintptr_t large_stack_top_ = 0;  // 0 while on the caller's own stack
};

}  // namespace muster::odds

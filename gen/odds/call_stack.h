// The calls in progress: for messages, for finding endless recursion, and for finding room for deep
// recursion.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "lang/routine.h"
#include "odds/budget.h"
#include "odds/rows.h"

namespace muster::odds {

// "test(level: 15)", or "range = 5, rounds = 4" for steps that are not a procedure.
std::string describe_call(const lang::Routine& routine, Row arguments);

class CallStack {
 public:
  explicit CallStack(Budget& budget) : budget_(budget) {}

  // Runs `body` as a call. If it throws, the call stays on the stack for `explained`.
  template <typename Body>
  auto within(const lang::Routine& routine, Row arguments, const Span& place, Body&& body) {
    const Descent descent(budget_.depth(), routine.height);
    push(routine, arguments, place);
    std::optional<decltype(body())> result;
    const auto run = [&] {
      if (!budget_.stack().has_room(descent.before.levels, descent.levels)) refuse_for_room(place);
      result.emplace(body());
    };
    if (descent.before.is_deep || budget_.depth().levels <= host::Stack::ordinary_levels) {
      run();
    } else {
      run_deep(run, place);
    }
    pop();
    return std::move(*result);  // NOLINT(bugprone-unchecked-optional-access): set on both paths.
  }

  // Runs `work`, which goes up to so many levels deeper without a call, unless there is no room for it.
  void if_room_for(size_t levels, const Span& place, const std::function<void()>& work);

  // The error with the calls that led to it named in its message. Empties the stack.
  Error explained(const Error& error);
  void clear();

  size_t depth() const { return calls_.size(); }
  const lang::Routine& routine() const { return *calls_.back().routine; }
  Row arguments() const { return arguments_of(calls_.back()); }

 private:
  struct Call {
    const lang::Routine* routine = nullptr;
    size_t first_argument = 0;
  };

  // Counts a call's levels for as long as it runs. The height of its syntax stands for the stack that it
  // uses.
  struct Descent {
    static constexpr size_t levels_of_a_call = 12;

    Descent(Budget::Depth& depth, size_t height)
        : now(depth), before(depth), levels(height + levels_of_a_call) {
      now.levels += levels;
    }
    Descent(const Descent&) = delete;
    ~Descent() { now = before; }

    Budget::Depth& now;
    Budget::Depth before;
    size_t levels;
  };

  Row arguments_of(const Call& call) const {
    return Row(arguments_).subspan(call.first_argument, call.routine->parameters.size());
  }
  void push(const lang::Routine& routine, Row arguments, const Span& place);
  void pop();
  void run_deep(const std::function<void()>& work, const Span& place);
  [[noreturn]] void refuse_for_room(const Span& place) const;

  Budget& budget_;
  std::vector<Call> calls_;
  std::vector<lang::Value> arguments_;
};

}  // namespace muster::odds

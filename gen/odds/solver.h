// The engine's inside. Its parts are in solver.cpp (calls), solve_steps.cpp, solve_loops.cpp,
// solve_expressions.cpp, solve_rolls.cpp and solve_pools.cpp.
#pragma once

#include <functional>
#include <map>
#include <unordered_map>

#include "odds/hands.h"
#include "odds/interpreter.h"
#include "odds/plan.h"

namespace muster::odds {

class Solver : public Interpreter {
 public:
  using Interpreter::Interpreter;

  // The odds of a routine's result. Tallies go with the right outcomes only if `tallies_by_outcome`, which
  // `given` needs. Otherwise just their sums are right, which is far quicker in loops.
  Odds answer(const lang::Routine& routine, Row arguments, bool tallies_by_outcome);
  // The odds of an expression within a routine.
  Odds answer(const lang::Routine& routine, const lang::Expr& expr, Row frame);
  size_t tally_number(const std::string& name);

 private:
  struct Callee {
    std::optional<Plan> plan;
    Memo<Odds> odds;
    Memo<lang::Value> values;
  };
  class LoopExplorer;

  lang::Value roll(const lang::Expr& expr, Row frame) override;
  lang::Value call(const lang::Routine& routine, Row arguments, const Span& place) override;
  void tally(const std::string& name, const lang::Value& amount) override;
  [[noreturn]] void refuse_unset(const lang::Expr& read) override;

  Odds odds_of_call(const lang::Routine& routine, Row arguments, const Span& place);
  Odds run_routine(const lang::Routine& routine, Row arguments);
  lang::Value run_plain(const lang::Routine& routine, Row arguments);
  template <typename Answer>
  void remember(Memo<Answer>& memo, Row key, const Answer& answer, size_t bytes);
  void remember(Memo<Odds>& memo, Row key, const Odds& odds);
  void forget_all();

  Weighted run(const Steps& steps, Weighted states);
  Weighted advance(const Step& step, const Kernel* kernel, const Weighted& states);
  void finish_advance(const Step& step, Frame frame, const Weight& weight, const Weight& chance,
                      Weighted& into);
  Odds effect_of(const Kernel& kernel, Row state, std::vector<lang::Value>& key);
  Odds effect_for_key(const Kernel& kernel, Frame key);
  Odds run_kernel(const Kernel& kernel, Row key);
  Odds run_rounds(const Kernel& kernel, Frame key);
  // The states by the value of the step's head. Those that have their result go to `finished`.
  std::map<lang::Value, Weighted> group(const Step& step, Weighted states, Weighted& finished);
  Weighted branch(const Step& step, Weighted states);
  Weighted repeat(const Step& step, Weighted states);
  Weighted each(const Step& step, Weighted states);
  Weighted loop(const Step& step, Weighted states);

  Odds odds_of(const lang::Expr& expr, Row frame);
  std::vector<Odds> odds_of_each(std::span<const lang::Expr> exprs, Row frame);
  // Goes through every combination of the operands' values, giving a value or odds for each.
  void combine(std::span<const Odds> operands, const Span& place,
               const std::function<void(Row, const Weight&)>& visit);
  Odds mapped(std::span<const Odds> operands, const Span& place,
              const std::function<lang::Value(Row)>& value_for);
  Odds mixed(std::span<const Odds> operands, const Span& place, const std::function<Odds(Row)>& odds_for);
  Odds odds_of_choice(const lang::Expr& expr, Row frame);
  Odds odds_of_operation(const lang::Expr& expr, Row frame);
  Odds odds_of_cells(const lang::Expr& lookup, Row keys);

  Odds odds_of_roll(const lang::Expr& expr, Row frame);
  Odds odds_of_dice(const lang::Expr& expr, Row operands);
  Odds odds_of_repetition(const lang::Expr& expr, Row frame);
  // Null unless the expression takes some part of a pool or of a hand of cards.
  Odds odds_of_hand(const lang::Expr& expr, Row frame);
  Odds take_from(const Hand& hand, Kept kept, const lang::Expr& use, Row position);
  // The effect of a kernel that has a region, or null if its pools are better listed.
  Odds walk(const Kernel& kernel, Row frame);

  std::unordered_map<const lang::Routine*, Callee> callees_;
  Memo<Odds> dice_;
  std::vector<std::function<void()>> forgetters_;  // one for each memo in use
  size_t remembered_bytes_ = 0;

  std::map<std::string, size_t, std::less<>> tally_numbers_;
  Weight tallied_;  // by the plain statements that are running, for one way
  bool tallies_by_outcome_ = false;
  bool has_pooled_tallies_ = false;  // in some answer that is remembered
  // Why a hoisted slot is empty, by the depth of its call and then the slot.
  std::map<std::pair<size_t, lang::Slot>, Diagnostic> hoisting_faults_;
};

}  // namespace muster::odds

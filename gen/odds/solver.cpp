#include "odds/solver.h"

#include <stdexcept>

namespace muster::odds {

using lang::Routine;
using lang::Value;

Odds Solver::answer(const Routine& routine, Row arguments, bool tallies_by_outcome) {
  if (tallies_by_outcome && has_pooled_tallies_) forget_all();
  tallies_by_outcome_ = tallies_by_outcome;
  try {
    // A question is seldom asked twice, so its answer is not remembered.
    return calls_.within(routine, arguments, routine.span, [&] {
      return routine.rolls ? run_routine(routine, arguments)
                           : share(Weighted::certain(run_plain(routine, arguments)));
    });
  } catch (Error& error) {
    tallied_ = Weight();
    error.diagnostic = calls_.explained(error).diagnostic;
    throw;
  } catch (...) {
    tallied_ = Weight();
    calls_.clear();
    throw;
  }
}

Odds Solver::answer(const Routine& routine, const lang::Expr& expr, Row frame) {
  const std::vector<Value> no_arguments(routine.parameters.size());
  return calls_.within(routine, no_arguments, expr.span, [&] { return odds_of(expr, frame); });
}

size_t Solver::tally_number(const std::string& name) {
  return tally_numbers_.try_emplace(name, tally_numbers_.size()).first->second;
}

Value Solver::roll(const lang::Expr& /*expr*/, Row /*frame*/) {
  throw std::logic_error("a roll was planned as a plain step");
}

void Solver::tally(const std::string& name, const Value& amount) {
  lang::meter.work += 100;
  tallied_.add_tally(tally_number(name), amount.rational());
}

void Solver::refuse_unset(const lang::Expr& read) {
  if (read.op == lang::Op::hoisted) throw Error(hoisting_faults_.at({calls_.depth(), read.slot}));
  Interpreter::refuse_unset(read);
}

template <typename Answer>
void Solver::remember(Memo<Answer>& memo, Row key, const Answer& answer, size_t bytes) {
  for (const Value& value : key) bytes += 2 * value.bytes();
  remembered_bytes_ += bytes + 40;
  if (remembered_bytes_ > static_cast<size_t>(budget().most_bytes() / 3)) forget_all();
  if (memo.empty()) forgetters_.emplace_back([&memo] { memo = {}; });
  memo.store(key, answer);
}

void Solver::remember(Memo<Odds>& memo, Row key, const Odds& odds) {
  constexpr size_t bytes_of_empty_odds = 288;
  remember(memo, key, odds, odds ? bytes_of_empty_odds + odds->bytes() : 0);
}

void Solver::forget_all() {
  for (const std::function<void()>& forget : std::exchange(forgetters_, {})) forget();
  remembered_bytes_ = 0;
  has_pooled_tallies_ = has_pooled_tallies_ && calls_.depth() > 0;
}

Value Solver::run_plain(const Routine& routine, Row arguments) {
  std::vector<Value> frame = frame_for(routine, arguments, routine.slot_names.size());
  execute(routine.body, frame);
  return std::move(frame[lang::result_slot]);
}

Value Solver::call(const Routine& routine, Row arguments, const Span& place) {
  budget().spend(30, place);
  Memo<Value>& memo = callees_[&routine].values;
  if (const Value* known = memo.find(arguments)) return *known;
  Value result = calls_.within(routine, arguments, place, [&] { return run_plain(routine, arguments); });
  remember(memo, arguments, result, result.bytes());
  return result;
}

Odds Solver::odds_of_call(const Routine& routine, Row arguments, const Span& place) {
  if (!routine.rolls) return share(Weighted::certain(call(routine, arguments, place)));
  budget().spend(30, place);
  Memo<Odds>& memo = callees_[&routine].odds;
  if (const Odds* known = memo.find(arguments)) return *known;
  Odds result = calls_.within(routine, arguments, place, [&] { return run_routine(routine, arguments); });
  remember(memo, arguments, result);
  return result;
}

Odds Solver::run_routine(const Routine& routine, Row arguments) {
  std::optional<Plan>& planned = callees_[&routine].plan;
  if (!planned) planned = plan_routine(routine, budget());
  const Plan& plan = *planned;
  const std::vector<Value> frame = frame_for(routine, arguments, plan.width);
  if (plan.roll) return odds_of(*plan.roll, frame);

  Weighted ends = run(plan.steps, Weighted::certain(frame));
  Weighted results(1, ends.total());
  Count accepted = ends.total();
  for (size_t i = 0; i < ends.size(); ++i) {
    const Value& result = ends.row(i)[lang::result_slot];
    if (result == rejection()) {
      accepted -= ends.weight(i).ways;
    } else {
      results.append(result, std::move(ends.weight(i)));
    }
  }
  if (results.empty()) throw impossible_given(routine);
  results.set_total(std::move(accepted));
  results.reduce();
  return share(std::move(results));
}

}  // namespace muster::odds

#include <algorithm>

#include "odds/pools/race.h"
#include "odds/solver.h"

namespace muster::odds {

namespace {

// The stack that the tallest term takes to rebuild, with the procedures that a turn of a loop may inline.
constexpr size_t levels_of_a_walk = 400;

// A pool that is rolled in several turns of a loop has no one hand, and is left to be rolled.
void fix_hands(lang::Expr& expr, const std::vector<pools::Example>& examples) {
  for (lang::Expr& operand : expr.operands) fix_hands(operand, examples);
  if (expr.op != lang::Op::pool && expr.op != lang::Op::draw && expr.op != lang::Op::deal) return;
  const auto is_here = [&](const pools::Example& example) {
    return example.span.begin == expr.span.begin && example.span.end == expr.span.end;
  };
  if (std::ranges::count_if(examples, is_here) == 1)
    expr = {.value = std::ranges::find_if(examples, is_here)->hand, .span = expr.span};
}

}  // namespace

Odds Solver::walk(const Kernel& kernel, Row frame) {
  pools::Region& region = *kernel.region;
  if (region.most_hands(frame) <= pools::few_hands) return nullptr;
  const pools::Oracle oracle{[&](const lang::Expr& expr, Row inputs) { return odds_of(expr, inputs); },
                             [&](const std::string& name) { return tally_number(name); }};
  pools::Walked walked;
  calls_.if_room_for(levels_of_a_walk + calls_.routine().height, kernel.span,
                     [&] { walked = pools::walk_region(region, frame, oracle, budget()); });
  if (!walked.failure) return walked.outputs;

  // This throws the fault as the steps themselves would word it, unless the walk was too wary.
  lang::Block statements = region.as_written();
  lang::for_each_statement(statements,
                           [&](lang::Statement& statement) { fix_hands(statement.value, *walked.failure); });
  const Steps steps = plan_listing(std::move(statements), kernel, budget());
  try {
    run(steps, Weighted::certain(frame));
  } catch (...) {
    forget_all();  // since some of what is remembered lies within the steps
    throw;
  }
  forget_all();
  return nullptr;
}

}  // namespace muster::odds

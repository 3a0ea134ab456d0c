#include <algorithm>
#include <array>

#include "lang/operations.h"
#include "odds/solver.h"
#include "odds/sums.h"

namespace muster::odds {

using lang::Expr;
using lang::Op;
using lang::Value;

namespace {

Count total_of_all(std::span<const Odds> operands) {
  Count total = 1;
  for (const Odds& operand : operands) total *= operand->total();
  return total;
}

Odds reduced(Weighted odds) {
  odds.reduce();
  return share(std::move(odds));
}

}  // namespace

// No expression changes a name, so the operands of one are independent of each other.
Odds Solver::odds_of(const Expr& expr, Row frame) {
  budget().spend(100, expr.span);
  if (!expr.rolls) return share(Weighted::certain(evaluate(expr, frame)));
  if (Odds part = odds_of_hand(expr, frame)) return part;
  if (lang::is_choice(expr.op)) return odds_of_choice(expr, frame);
  if (lang::is_roll(expr.op)) return odds_of_roll(expr, frame);
  return odds_of_operation(expr, frame);
}

std::vector<Odds> Solver::odds_of_each(std::span<const Expr> exprs, Row frame) {
  std::vector<Odds> all;
  all.reserve(exprs.size());
  for (const Expr& expr : exprs) all.push_back(odds_of(expr, frame));
  return all;
}

void Solver::combine(std::span<const Odds> operands, const Span& place,
                     const std::function<void(Row, const Weight&)>& visit) {
  double combinations = 1;
  for (const Odds& operand : operands) combinations *= static_cast<double>(operand->size());
  budget().foresee(combinations * 60, 0, place);
  std::vector<size_t> chosen(operands.size());
  std::vector<Value> values(operands.size());
  std::vector<Weight> products(operands.size() + 1, Weight(1));  // of the weights before each operand
  for (size_t changed = 0;;) {
    budget().spend(20 + 15 * (operands.size() - changed), place);
    for (size_t i = changed; i < operands.size(); ++i) {
      values[i] = operands[i]->value(chosen[i]);
      products[i + 1] = products[i] * operands[i]->weight(chosen[i]);
    }
    visit(values, products.back());
    for (changed = operands.size(); changed > 0 && ++chosen[changed - 1] == operands[changed - 1]->size();
         --changed) {
      chosen[changed - 1] = 0;
    }
    if (changed-- == 0) return;
  }
}

Odds Solver::mapped(std::span<const Odds> operands, const Span& place,
                    const std::function<Value(Row)>& value_for) {
  Weighted result(1, total_of_all(operands));
  combine(operands, place, [&](Row values, const Weight& weight) { result.at(value_for(values)) += weight; });
  return reduced(std::move(result));
}

Odds Solver::mixed(std::span<const Odds> operands, const Span& place,
                   const std::function<Odds(Row)>& odds_for) {
  const auto is_settled = [](const Odds& odds) { return odds->size() == 1 && !odds->has_tallies(); };
  if (std::ranges::all_of(operands, is_settled)) {
    std::vector<Value> values;
    for (const Odds& operand : operands) values.push_back(operand->value(0));
    return odds_for(values);
  }
  Weighted result(1, 1);
  combine(operands, place, [&](Row values, const Weight& weight) { result.add(*odds_for(values), weight); });
  result.set_total(result.total() * total_of_all(operands));
  return reduced(std::move(result));
}

Odds Solver::odds_of_choice(const Expr& expr, Row frame) {
  return mixed(std::array{odds_of(expr.operands[0], frame)}, expr.span, [&](Row condition) {
    const bool holds = lang::truth_of(condition[0], expr.operands[0].span);
    if (expr.op == Op::choose) return odds_of(expr.operands[holds ? 1 : 2], frame);
    if (holds == (expr.op == Op::either)) return share(Weighted::certain(condition[0]));
    Odds right = odds_of(expr.operands[1], frame);
    for (size_t i = 0; i < right->size(); ++i) lang::truth_of(right->value(i), expr.operands[1].span);
    return right;
  });
}

Odds Solver::odds_of_operation(const Expr& expr, Row frame) {
  const std::vector<Odds> operands = odds_of_each(expr.operands, frame);
  const auto operate = [&](Row values) { return apply(expr, values); };
  if (expr.op == Op::call) {
    return mixed(operands, expr.span,
                 [&](Row arguments) { return odds_of_call(*expr.callee, arguments, expr.span); });
  }
  if (expr.op == Op::table && item_of(expr).rolls) {
    return mixed(operands, expr.span, [&](Row keys) { return odds_of_cells(expr, keys); });
  }
  if (expr.op == Op::add || expr.op == Op::subtract) {
    return share(add_odds(*operands[0], expr.op, *operands[1], budget(), expr.span));
  }
  constexpr size_t few = 8;
  if (lang::is_comparison(expr.op) && std::min(operands[0]->size(), operands[1]->size()) > few) {
    if (auto compared = compare_odds(*operands[0], expr.op, *operands[1], budget(), expr.span))
      return reduced(std::move(*compared));
  }
  if ((expr.op == Op::min || expr.op == Op::max) && operands.size() > 2) {
    Odds best = operands[0];
    for (size_t i = 1; i < operands.size(); ++i)
      best = mapped(std::array{best, operands[i]}, expr.span, operate);
    return best;
  }
  return mapped(operands, expr.span, operate);
}

Odds Solver::odds_of_cells(const Expr& lookup, Row keys) {
  const lang::Item& item = item_of(lookup);
  const Reading reading = locate(lookup, keys);
  std::vector<Odds> cells;
  for (const lang::Cell& cell : cells_at(*item.table, reading)) {
    const std::pair place(reading.row, reading.column + cells.size());
    cells.push_back(cell.roll.empty() ? share(Weighted::certain(cell.value))
                                      : odds_of_call(*item.cell_rolls.at(place), {}, cell.span));
  }
  return mapped(cells, lookup.span, [&](Row values) { return result_of(lookup, values); });
}

}  // namespace muster::odds

#include "view/dice.h"

#include "lang/items.h"

namespace muster::view {
namespace {

using DiceCount = std::optional<Rational>;

DiceCount times(const DiceCount& count, const lang::Expr& factor) {
  const bool is_known = count && factor.op == lang::Op::constant && factor.value.is_number();
  return is_known ? DiceCount(*count * factor.value.rational()) : std::nullopt;
}

void need(DiceNeeded& dice, const Rational& faces, const DiceCount& count) {
  DiceCount& most = dice.try_emplace(faces, count).first->second;
  most = most && count ? DiceCount(std::max(*most, *count)) : std::nullopt;
}

void add_dice(const lang::Expr& expr, DiceNeeded& dice, const DiceCount& repeats = Rational(1)) {
  const bool is_repeated =
      expr.op == lang::Op::count || expr.op == lang::Op::sum || expr.op == lang::Op::pool;
  for (size_t n = 0; n < expr.operands.size(); ++n)
    add_dice(expr.operands[n], dice, is_repeated && n == 1 ? times(repeats, expr.operands[0]) : repeats);
  if (expr.op == lang::Op::chance) need(dice, 100, repeats);
  if (expr.op != lang::Op::dice) return;
  const lang::Expr& size = expr.operands[1];
  if (size.op != lang::Op::constant || !size.value.is_number()) return;
  DiceCount count = times(repeats, expr.operands[0]);
  if (count && expr.dice.tens_and_units) *count *= 2;
  need(dice, expr.dice.tens_and_units ? Rational(6) : size.value.rational(), count);
}

void add_dice(const lang::Routine* routine, DiceNeeded& dice) {
  if (routine == nullptr) return;
  lang::for_each_statement(routine->body,
                           [&](const lang::Statement& statement) { add_dice(statement.value, dice); });
  for (const auto& inner : routine->inner) add_dice(inner.get(), dice);
}

}  // namespace

DiceNeeded dice_rolled(const View& view) {
  DiceNeeded dice;
  for (const lang::Item& item : view.library({&game::kinds::procedure, &game::kinds::table}).items().all) {
    for (const lang::Routine* routine : item.routines()) add_dice(routine, dice);
    add_dice(item.row_roll.get(), dice);
    add_dice(item.column_roll.get(), dice);
  }
  return dice;
}

}  // namespace muster::view

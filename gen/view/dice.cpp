#include "view/dice.h"

#include "lang/items.h"

namespace muster::view {
namespace {

void add_dice(const lang::Expr& expr, std::set<Rational>& faces) {
  for (const lang::Expr& operand : expr.operands) add_dice(operand, faces);
  if (expr.op == lang::Op::chance) faces.insert(100);
  if (expr.op != lang::Op::dice) return;
  const lang::Expr& size = expr.operands[1];
  if (size.op == lang::Op::constant && size.value.is_number())
    faces.insert(expr.dice.tens_and_units ? Rational(6) : size.value.rational());
}

void add_dice(const lang::Routine* routine, std::set<Rational>& faces) {
  if (routine == nullptr) return;
  lang::for_each_statement(routine->body,
                           [&](const lang::Statement& statement) { add_dice(statement.value, faces); });
  for (const auto& inner : routine->inner) add_dice(inner.get(), faces);
}

}  // namespace

std::set<Rational> dice_rolled(const View& view) {
  std::set<Rational> faces;
  for (const lang::Item& item : view.library({&game::kinds::procedure, &game::kinds::table}).items().all) {
    for (const lang::Routine* routine : item.routines()) add_dice(routine, faces);
    add_dice(item.row_roll.get(), faces);
    add_dice(item.column_roll.get(), faces);
  }
  return faces;
}

}  // namespace muster::view

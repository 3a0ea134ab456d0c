#include "odds/cursor.h"

#include <algorithm>
#include <functional>

#include "lang/operations.h"
#include "odds/sums.h"
#include "odds/usage.h"

namespace muster::odds {

using lang::Expr;
using lang::Op;
using lang::Statement;
using lang::Value;

namespace {

// A cursor is a list of these.
enum CursorPart : uint8_t {
  pool_size,
  current_face,
  copies_to_come,  // of the current face
  dice_to_roll,    // all of which will show lower faces
  lower_faces,     // how many there are
  face_values,     // ascending
  face_weights,
  example_hand,  // for the message when the loop reads past the end
};

bool reads_slot(const Expr& expr, lang::Slot slot) { return expr.op == Op::name && expr.slot == slot; }

bool calls_out(const Expr& expr) {
  return expr.rolls &&
         (expr.op == Op::call || expr.op == Op::table || std::ranges::any_of(expr.operands, calls_out));
}

// A few dice are quicker to list.
bool is_handful(const Expr& count) {
  if (count.op == Op::min) return std::ranges::any_of(count.operands, is_handful);
  return count.op == Op::constant && count.value <= Value::integer(3);
}

bool counts_from_one(const Statement& loop) {
  const auto is_one = [](const Expr& expr) {
    return expr.op == Op::constant && expr.value == Value::integer(1);
  };
  return loop.kind == Statement::Kind::each && loop.value.op == Op::range && is_one(loop.value.operands[0]) &&
         is_one(loop.value.operands[2]) && !usage_of(loop.body).written()[loop.slot];
}

void collect(Expr& expr, const std::function<bool(const Expr&)>& is_wanted, std::vector<Expr*>& found) {
  lang::meter.work += 10;
  if (is_wanted(expr)) return found.push_back(&expr);
  for (Expr& operand : expr.operands) collect(operand, is_wanted, found);
}

void collect(std::span<Statement> statements, const std::function<bool(const Expr&)>& is_wanted,
             std::vector<Expr*>& found) {
  lang::for_each_statement(statements,
                           [&](Statement& statement) { collect(statement.value, is_wanted, found); });
}

Expr part_read(const Expr& cursor, CursorPart part, const Span& place) {
  return {.op = Op::index, .operands = {cursor, {.value = Value::integer(part + 1)}}, .span = place};
}

Expr item_read(const Expr& item) {
  const Expr& cursor = item.operands[0];
  const Expr& position = item.operands[1];
  const Expr is_inside{
      .op = Op::at_most, .operands = {position, part_read(cursor, pool_size, item.span)}, .span = item.span};
  const Expr fault{
      .op = Op::index, .operands = {part_read(cursor, example_hand, item.span), position}, .span = item.span};
  return {.op = Op::choose,
          .operands = {is_inside, part_read(cursor, current_face, item.span), fault},
          .span = item.span};
}

}  // namespace

void use_cursor(lang::Block& block, size_t at, size_t reads) {
  Statement& roll = block[at];
  const lang::Slot slot = roll.slot;
  if (roll.kind != Statement::Kind::assign || slot < lang::first_name_slot || roll.value.op != Op::pool)
    return;
  if (is_handful(roll.value.operands[0]) || calls_out(roll.value.operands[1])) return;
  constexpr size_t farthest = 12;
  const std::span<Statement> later =
      std::span(block).subspan(at + 1, std::min(farthest, block.size() - at - 1));
  const auto loop = std::ranges::find_if(
      later, [&](const Statement& statement) { return usage_of(statement.body).reads.test(slot); });
  if (loop == later.end() || !counts_from_one(*loop) || usage_of(later).written()[slot]) return;
  if (std::ranges::none_of(loop->body, &Statement::rolls)) return;
  std::vector<Expr*> lengths;
  std::vector<Expr*> items;
  collect(
      later, [&](const Expr& expr) { return expr.op == Op::length && reads_slot(expr.operands[0], slot); },
      lengths);
  collect(
      loop->body,
      [&](const Expr& expr) {
        return expr.op == Op::index && reads_slot(expr.operands[0], slot) &&
               reads_slot(expr.operands[1], loop->slot);
      },
      items);
  if (items.empty() || lengths.size() + items.size() != reads) return;

  const Expr step{
      .op = Op::step_cursor, .rolls = true, .operands = {items[0]->operands[0]}, .span = roll.span};
  for (Expr* length : lengths) *length = part_read(length->operands[0], pool_size, length->span);
  for (Expr* item : items) *item = item_read(*item);
  roll.value.op = Op::open_cursor;
  loop->body.insert(loop->body.begin(), {.rolls = true, .slot = slot, .value = step, .span = roll.span});
}

Value opened_cursor(const Weighted* die, int64_t size, const Span& place) {
  std::vector<Value> values;
  std::vector<Value> weights;
  for (const size_t face : die != nullptr ? ascending_order(*die) : std::vector<size_t>()) {
    values.push_back(die->value(face));
    weights.push_back(Value::number(die->weight(face).ways.integer()));
  }
  lang::meter.work += 200 * values.size() + 10 * size;
  const Value none = Value::integer(0);
  return lang::checked_list(
      {Value::integer(size), none, none, Value::integer(size), Value::integer(std::ssize(values)),
       Value::list(values), Value::list(std::move(weights)),
       Value::list(std::vector(size, size > 0 ? values[0] : none))},
      place);
}

Weighted stepped_cursor(const Value& cursor, Budget& budget, const Span& place) {
  std::vector<Value> next(cursor.items().begin(), cursor.items().end());
  const int64_t dice = next[dice_to_roll].small();
  if (next[copies_to_come].small() > 0 || dice == 0) {
    next[copies_to_come] = Value::integer(std::max<int64_t>(next[copies_to_come].small() - 1, 0));
    return Weighted::certain(Value::list(std::move(next)));
  }
  const Row weights = cursor.items()[face_weights].items().first(next[lower_faces].small());
  Count all;
  for (const Value& weight : weights) all.add_product(Count(weight.rational().get_num()), 1);
  Weighted odds(1, power(all, dice));
  Count below;
  for (size_t face = 0; face < weights.size(); ++face) {
    const Count weight(weights[face].rational().get_num());
    next[current_face] = cursor.items()[face_values].items()[face];
    for (int64_t copies = face == 0 ? dice : 1; copies <= dice; ++copies) {
      budget.spend(300, place);
      next[copies_to_come] = Value::integer(copies - 1);
      next[dice_to_roll] = Value::integer(dice - copies);
      next[lower_faces] = Value::integer(static_cast<int64_t>(face));
      odds.append(Value::list(next),
                  binomial(dice, copies) * power(weight, copies) * power(below, dice - copies));
    }
    below.add_product(weight, 1);
  }
  return odds;
}

}  // namespace muster::odds

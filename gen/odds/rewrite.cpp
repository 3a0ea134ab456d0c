#include "odds/rewrite.h"

#include <algorithm>

#include "lang/limits.h"
#include "odds/cursor.h"
#include "odds/fusion.h"
#include "odds/hands.h"
#include "odds/usage.h"

namespace muster::odds {

using lang::Block;
using lang::Expr;
using lang::Op;
using lang::Statement;

namespace {

constexpr size_t farthest_move = 8;

// How often each slot is read, which may hold something other than a number, and which a pool.
struct Census {
  std::vector<size_t> reads = std::vector<size_t>(SlotSet().size());
  SlotSet maybe_not_number;
  SlotSet hands;

  void add(const Expr& expr) {
    if (expr.op == Op::name) ++reads[expr.slot];
    for (const Expr& operand : expr.operands) add(operand);
  }

  void add(const Block& block) {
    for (const Statement& statement : block) {
      add(statement.value);
      for (const Expr& key : statement.path) add(key);
      if (statement.kind == Statement::Kind::update) ++reads[statement.slot];
      const bool sets = statement.kind == Statement::Kind::assign || statement.kind == Statement::Kind::each;
      if (sets && lang::evident_kind(statement.value) != lang::Value::Kind::number)
        maybe_not_number.set(statement.slot);
      if (statement.kind == Statement::Kind::assign && is_a_hand(statement.value)) hands.set(statement.slot);
      add(statement.body);
      add(statement.otherwise);
    }
  }
};

// Puts `value` in place of a reading of `slot` that is evaluated exactly once. Returns whether it found one.
bool substitute(Expr& expr, lang::Slot slot, const Expr& value) {
  if (expr.op == Op::name && expr.slot == slot) {
    expr = value;
    return true;
  }
  const bool lazy = lang::is_choice(expr.op) || lang::is_repetition(expr.op);
  const size_t evaluated_once = expr.op == Op::explode ? 0 : lazy ? 1 : expr.operands.size();
  for (size_t i = 0; i < evaluated_once; ++i) {
    if (substitute(expr.operands[i], slot, value)) return expr.rolls = true;
  }
  return false;
}

Statement roll_into(lang::Slot slot, Expr value) {
  const Span span = value.span;
  const bool rolls = value.rolls;
  return {.rolls = rolls, .slot = slot, .value = std::move(value), .span = span};
}

// Rolls the inner stage of `sum(count(n, …), d3)` or `saves(hits(n))` as a statement of its own, so that the
// states that agree on it merge before the outer stage.
void split_stages(Expr& expr, Block& made) {
  const bool is_counted =
      expr.op == Op::count || expr.op == Op::sum || expr.op == Op::dice || expr.op == Op::pool;
  if (!is_counted && expr.op != Op::call) return;
  const auto stage = is_counted ? expr.operands.begin() : std::ranges::find_if(expr.operands, &Expr::rolls);
  if (stage == expr.operands.end() || !stage->rolls) return;
  if (reads_of(*stage).none() && expr.op != Op::pool) return;
  split_stages(*stage, made);
  const Expr scratch{.op = Op::name, .slot = lang::scratch_slot, .span = stage->span};
  made.push_back(roll_into(lang::scratch_slot, std::exchange(*stage, scratch)));
  expr.rolls = is_counted || expr.callee->rolls || std::ranges::any_of(expr.operands, &Expr::rolls);
}

// Moves `a = pool(…)` past the single rolls that do not concern it. A walk takes in only the pools whose
// sizes are known when it starts, and one of those rolls may be the size of the next.
void roll_after_others(Block& block, size_t at) {
  const Statement& roll = block[at];
  if (roll.kind != Statement::Kind::assign || roll.slot < lang::first_name_slot || !is_a_hand(roll.value))
    return;
  const SlotSet must_stay = reads_of(roll.value).set(roll.slot);
  size_t last = at;
  for (size_t i = at + 1; i < std::min(block.size(), at + farthest_move); ++i) {
    const Usage usage = usage_of(block[i]);
    if (usage.may_finish || usage.reads[roll.slot] || (usage.written() & must_stay).any()) break;
    if (block[i].rolls && !is_a_hand(block[i].value)) last = i;
  }
  const auto first = block.begin() + static_cast<ptrdiff_t>(at);
  std::rotate(first, first + 1, first + static_cast<ptrdiff_t>(last - at + 1));
}

class Rewriter {
 public:
  Rewriter(const lang::Routine& routine, const Block& body) : width_(routine.slot_names.size()) {
    census_.add(body);
    for (const lang::Slot slot : routine.parameter_slots) census_.maybe_not_number.set(slot);
  }

  size_t width() const { return width_; }

  Block rewrite(Block block) {
    for (size_t i = block.size(); i-- > 0;) roll_after_others(block, i);
    Block made;
    for (size_t i = 0; i < block.size(); ++i) {
      if (moved_forward(block, i)) continue;
      use_cursor(block, i, census_.reads[block[i].slot]);
      add(std::move(block[i]), made);
    }
    return made;
  }

 private:
  // Moves `hand = pool(…)` into the later statement that holds its only reading.
  bool moved_forward(Block& block, size_t at) const {
    const Statement& roll = block[at];
    if (roll.kind != Statement::Kind::assign || roll.slot < lang::first_name_slot) return false;
    if (!is_a_hand(roll.value) || census_.reads[roll.slot] != 1) return false;
    const SlotSet must_stay = reads_of(roll.value).set(roll.slot);
    for (size_t i = at + 1; i < std::min(block.size(), at + farthest_move); ++i) {
      Statement& later = block[i];
      if (later.kind != Statement::Kind::loop && substitute(later.value, roll.slot, roll.value))
        return later.rolls = true;
      const Usage usage = usage_of(later);
      if (usage.may_finish || usage.reads[roll.slot] || (usage.written() & must_stay).any()) return false;
    }
    return false;
  }

  // Whether each turn of a loop over a pool only adds numbers to names that no turn reads.
  bool order_is_irrelevant(const Statement& loop) const {
    Usage turn = usage_of(loop.body);
    turn.assigned.set(loop.slot);
    turn.exposed.reset(loop.slot);
    const SlotSet sums = turn.accumulated & ~turn.assigned;
    const SlotSet steering = turn.exposed | reads_of(loop.value.operands[1]);
    if (turn.may_finish || (steering & turn.written()).any() || (sums & census_.maybe_not_number).any())
      return false;
    Census inside;
    inside.add(loop.body);
    for (lang::Slot slot = lang::first_name_slot; slot < turn.assigned.size(); ++slot) {
      if (turn.assigned[slot] && inside.reads[slot] != census_.reads[slot]) return false;
    }
    return true;
  }

  // Dice that are set against another pool's are better walked along with them, unless there are very many.
  bool meets_a_pool(const Statement& loop) const {
    const Expr& size = loop.value.operands[0];
    const bool are_many = size.op == Op::constant && size.value > lang::Value::integer(50);
    return !are_many && std::ranges::none_of(loop.body, &Statement::rolls) &&
           (usage_of(loop.body).reads & census_.hands).any();
  }

  void add(Statement statement, Block& made) {
    if (statement.kind == Statement::Kind::each && statement.value.op == Op::deal &&
        width_ < lang::most_names) {
      // A slot of its own can hold the dealer: see dealing.h.
      const Expr dealt{
          .op = Op::name, .slot = static_cast<lang::Slot>(width_++), .span = statement.value.span};
      add(roll_into(dealt.slot, std::exchange(statement.value, dealt)), made);
    }
    if (statement.kind == Statement::Kind::each && statement.value.op == Op::pool &&
        order_is_irrelevant(statement) && !meets_a_pool(statement)) {
      std::vector<Expr> operands = std::move(statement.value.operands);
      statement.kind = Statement::Kind::repeat;
      statement.body.insert(statement.body.begin(), roll_into(statement.slot, std::move(operands[1])));
      statement.value = std::move(operands[0]);
    }
    statement.body = rewrite(std::move(statement.body));
    statement.otherwise = rewrite(std::move(statement.otherwise));
    if (statement.kind != Statement::Kind::loop) split_stages(statement.value, made);
    const bool is_plain_roll =
        statement.kind == Statement::Kind::assign && statement.slot != lang::result_slot;
    if (statement.value.rolls && !is_plain_roll) {
      const Expr scratch{.op = Op::name, .slot = lang::scratch_slot, .span = statement.value.span};
      made.push_back(roll_into(lang::scratch_slot, std::exchange(statement.value, scratch)));
      if (statement.kind == Statement::Kind::loop) statement.body.push_back(made.back());
    }
    statement.rolls = statement.value.rolls || std::ranges::any_of(statement.body, &Statement::rolls) ||
                      std::ranges::any_of(statement.otherwise, &Statement::rolls);
    made.push_back(std::move(statement));
  }

  Census census_;
  size_t width_;
};

}  // namespace

Rewritten rewritten(const lang::Routine& routine) {
  Block body = routine.body;
  fuse_pool_loops(body);
  Rewriter rewriter(routine, body);
  body = rewriter.rewrite(std::move(body));
  return {std::move(body), rewriter.width()};
}

}  // namespace muster::odds

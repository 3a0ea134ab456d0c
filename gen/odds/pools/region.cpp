#include "odds/pools/region.h"

#include <algorithm>
#include <limits>

#include "lang/meter.h"
#include "odds/hands.h"

namespace muster::odds::pools {

using lang::Block;
using lang::Expr;
using lang::Op;
using lang::Slot;
using lang::Statement;
using lang::Value;

namespace {

constexpr double countless = std::numeric_limits<double>::infinity();

// Null unless it is known before the steps start. The frame is empty while they are being planned.
const Value* known_value(const Expr& expr, Row frame) {
  if (expr.op == Op::constant) return &expr.value;
  return expr.op == Op::hoisted && expr.slot < frame.size() ? &frame[expr.slot] : nullptr;
}

// Of a number, or of the length of a list.
double most_of(const Expr& expr, Row frame) {
  if (const Value* value = known_value(expr, frame)) {
    if (value->is_list()) return static_cast<double>(value->items().size());
    return value->is_small() ? static_cast<double>(value->small()) : countless;
  }
  double most = countless;
  if (expr.op == Op::min && expr.operands.size() > 1) {
    for (const Expr& operand : expr.operands) most = std::min(most, most_of(operand, frame));
  }
  return most;
}

double most_faces_of(const Expr& die, Row frame) {
  if (die.op == Op::pick) return most_of(die.operands[0], frame);
  const bool is_plain = die.op == Op::dice && most_of(die.operands[0], frame) == 1 && !die.dice.explodes;
  return is_plain ? most_of(die.operands[1], frame) : countless;
}

// The most combinations of hands that the pools of an expression can have. It is 1 if it has none to walk.
double hands_in(const Expr& expr, Row frame = {}) {
  lang::meter.work += 10;
  if (!expr.rolls || reduces_a_hand(expr)) return 1;
  if (expr.op == Op::pool)
    return sorted_hands(most_of(expr.operands[0], frame), most_faces_of(expr.operands[1], frame));
  if (expr.op == Op::draw || expr.op == Op::deal) {
    const double cards = most_of(expr.operands[0], frame);
    const double size = most_of(expr.operands[1], frame);
    return expr.op == Op::draw || size <= 1 ? sorted_hands(size, cards) : countless;
  }
  if (lang::is_repetition(expr.op)) return expr.op == Op::explode ? 1 : hands_in(expr.operands[0], frame);
  double hands = 1;
  for (const Expr& operand : expr.operands) hands *= hands_in(operand, frame);
  return hands;
}

bool may_give_list(const Expr& expr, const SlotSet& lists) {
  if (expr.op == Op::name) return lists[expr.slot];
  if (lang::evident_kind(expr) == Value::Kind::list) return true;
  return (expr.op == Op::add || expr.op == Op::choose) &&
         std::ranges::any_of(expr.operands,
                             [&](const Expr& operand) { return may_give_list(operand, lists); });
}

// What is known of a region as it grows.
struct Extent {
  double hands = 1;
  SlotSet lists;  // which may hold much of a hand
  SlotSet assigned;
  bool can_be_walked = true;

  void add(const Statement& outer, const Usage& usage) {
    assigned |= usage.assigned;
    const std::span<const Statement> alone(&outer, 1);
    lang::for_each_statement(alone, [&](const Statement& statement) {
      hands *= hands_in(statement.value);
      const bool sets = statement.kind <= Statement::Kind::accumulate && statement.slot != lang::result_slot;
      if (statement.kind == Statement::Kind::update || (sets && may_give_list(statement.value, lists))) {
        lists.set(statement.slot);
      } else if (&statement == &outer && statement.kind == Statement::Kind::assign) {
        lists.reset(statement.slot);
      }
      // Its states may recur, which only the solver's chains can follow.
      can_be_walked &= statement.kind != Statement::Kind::loop || !statement.rolls;
    });
  }
};

bool tallies(const Statement& loop) {
  bool found = false;
  lang::for_each_statement(loop.body,
                           [&](const Statement& inner) { found |= inner.kind == Statement::Kind::tally; });
  return found;
}

bool indexes_by(const Expr& expr, const SlotSet& names) {
  return (expr.op == Op::index && (reads_of(expr.operands[1]) & names).any()) ||
         std::ranges::any_of(expr.operands, [&](const Expr& operand) { return indexes_by(operand, names); });
}

Statement set_to(Slot slot, Value value, const Span& place) {
  return {.slot = slot, .value = {.value = std::move(value), .span = place}, .span = place};
}

// Sets `flag` after each addition to `sum`. Returns whether one is seen to add a list.
bool flag_additions(Block& block, Slot sum, Slot flag) {
  bool adds_list = false;
  for (size_t i = 0; i < block.size(); ++i) {
    adds_list |= flag_additions(block[i].body, sum, flag);
    adds_list |= flag_additions(block[i].otherwise, sum, flag);
    if (block[i].kind != Statement::Kind::accumulate || block[i].slot != sum) continue;
    adds_list |= lang::evident_kind(block[i].value) == Value::Kind::list;
    block.insert(block.begin() + static_cast<ptrdiff_t>(i + 1),
                 set_to(flag, Value::boolean(true), block[i].span));
  }
  return adds_list;
}

bool calls_or_looks_up(const Expr& expr) {
  return (expr.op >= Op::call && expr.op <= Op::shift) ||
         std::ranges::any_of(expr.operands, calls_or_looks_up);
}

Expr input_of(Action& action, const Expr& input) {
  action.inputs.push_back(&input);
  return {.op = Op::name, .slot = static_cast<Slot>(action.inputs.size() - 1), .span = input.span};
}

// A copy that takes as inputs the largest parts which can be worked out beforehand.
Expr with_inputs(Action& action, const Expr& expr) {
  if (reads_of(expr).none()) return expr;
  if (!expr.rolls && !calls_or_looks_up(expr)) return input_of(action, expr);
  Expr copy = expr;
  for (size_t i = 0; i < expr.operands.size(); ++i) copy.operands[i] = with_inputs(action, expr.operands[i]);
  return copy;
}

}  // namespace

double sorted_hands(double dice, double faces) {
  if (dice == countless || faces == countless) return countless;
  double hands = 1;
  for (double i = 1; i <= std::min(dice, faces - 1) && hands < 1e30; ++i) hands *= (dice + faces - i) / i;
  return hands;
}

bool is_worth_a_walk(const Expr& expr) { return !is_a_hand(expr) && hands_in(expr) > few_hands; }

// It goes on while a list from it is needed, and then takes in what only boils its results down.
size_t region_length(std::span<const Statement> statements, std::span<const Usage> usages,
                     std::span<const SlotSet> live) {
  const Statement& first = statements[0];
  if (first.kind != Statement::Kind::assign || hands_in(first.value) == 1) return 0;
  Extent extent;
  size_t length = 0;
  size_t last_reading = 0;
  const auto boils_down = [&] {
    return !statements[length].rolls && (usages[length].exposed & ~extent.assigned).none();
  };
  do {
    if ((usages[length].reads & extent.lists).any()) last_reading = length;
    extent.add(statements[length], usages[length]);
  } while (++length < statements.size() && ((live[length] & extent.lists).any() || boils_down()));
  const Statement& last = statements[last_reading];
  const bool is_only_passed_on =
      is_a_hand(first.value) &&
      (last_reading == 0 || (last.kind == Statement::Kind::assign && last.value.op == Op::name));
  return extent.can_be_walked && extent.hands > few_hands && !is_only_passed_on ? length : 0;
}

Region::Region(Block statements, size_t width, const SlotSet& given, std::vector<Output> outputs)
    : written_(statements), statements_(std::move(statements)), width_(width), outputs_(std::move(outputs)) {
  const SlotSet sums = usage_of(statements_).accumulated & ~given;
  SlotSet live;
  for (const Output& output : outputs_) live.set(output.slot);
  for (Slot slot = 0; slot < width; ++slot) {
    const auto output = std::ranges::find(outputs_, slot, &Output::slot);
    if (sums[slot]) start_sum(slot, output != outputs_.end() && output->accumulates);
  }
  note_loops(statements_, live, width_);
}

double Region::most_hands(Row frame) const {
  double hands = 1;
  lang::for_each_statement(written_,
                           [&](const Statement& statement) { hands *= hands_in(statement.value, frame); });
  return hands;
}

// To add 0 is not quite to add nothing: it makes a number of a boolean.
void Region::start_sum(Slot slot, bool is_output) {
  const auto flag = static_cast<Slot>(width_++);
  const bool is_list = flag_additions(statements_, slot, flag);
  statements_.insert(statements_.begin(),
                     {set_to(slot, is_list ? Value::list({}) : Value::integer(0), span()),
                      set_to(flag, Value::boolean(false), span())});
  if (!is_output) return;
  statements_.push_back({.kind = Statement::Kind::branch,
                         .value = {.op = Op::name, .slot = flag, .span = span()},
                         .otherwise = {set_to(slot, Value(), span())},
                         .span = span()});
}

void Region::admit(const lang::Routine& routine) {
  if (std::ranges::find(admitted_, &routine) != admitted_.end()) return;
  admitted_.push_back(&routine);
  note_loops(routine.body, {}, routine.slot_names.size());
}

void Region::note_loops(const Block& block, SlotSet live, size_t width) {
  for (size_t i = block.size(); i-- > 0;) {
    const Statement& statement = block[i];
    const Usage usage = usage_of(statement);
    const bool is_loop = statement.kind >= Statement::Kind::repeat && statement.kind <= Statement::Kind::loop;
    SlotSet exposed =
        statement.kind == Statement::Kind::loop ? usage.exposed : usage_of(statement.body).exposed;
    if (statement.kind == Statement::Kind::each) exposed.reset(statement.slot);
    const SlotSet needed = (is_loop ? live | exposed : live).set(lang::result_slot);
    note_loops(statement.body, needed, width);
    note_loops(statement.otherwise, needed, width);
    live = usage.live_before(live);
    if (!is_loop) continue;
    LoopNotes& notes = loops_[&statement] = {.exposed = exposed,
                                             .only_added = usage.accumulated & ~usage.assigned & ~exposed,
                                             .width = width,
                                             .may_finish = usage.may_finish,
                                             .is_random = statement.rolls || tallies(statement)};
    lang::for_each_statement(statement.body, [&](const Statement& inner) {
      if (inner.kind == Statement::Kind::update) notes.updated.set(inner.slot);
      notes.reads_by_position |= indexes_by(inner.value, usage.written());
    });
    const SlotSet written = usage.written().set(lang::result_slot, usage.may_finish);
    for (Slot slot = 0; slot < width; ++slot) {
      if (written[slot] || exposed[slot])
        (!written[slot] ? notes.inputs : needed[slot] ? notes.state : notes.unused).push_back(slot);
    }
  }
}

const Action& Region::action_of(const Expr& expr) {
  const auto [entry, is_new] = actions_.try_emplace(&expr);
  if (is_new) entry->second.expr = expr;
  Action& action = entry->second;
  for (size_t i = 0; is_new && i < expr.operands.size(); ++i) {
    const Expr& operand = expr.operands[i];
    const bool is_repeated = lang::is_repetition(expr.op) && i == (expr.op == Op::explode ? 0 : 1);
    if (operand.op == Op::constant) continue;
    action.expr.operands[i] =
        is_repeated || reduces_a_hand(expr) ? with_inputs(action, operand) : input_of(action, operand);
  }
  return action;
}

const Action& Region::action_of(const Statement& tally) {
  const auto [entry, is_new] = tallies_.try_emplace(&tally.value, Action{.tally = tally.name});
  if (is_new) entry->second.expr = input_of(entry->second, tally.value);
  return entry->second;
}

}  // namespace muster::odds::pools

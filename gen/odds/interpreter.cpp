#include "odds/interpreter.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "lang/operations.h"
#include "odds/usage.h"

namespace muster::odds {

using lang::Expr;
using lang::Op;
using lang::Statement;
using lang::Value;

namespace {

constexpr uint64_t work_of_a_leaf = 3;
constexpr uint64_t work_of_a_node = 10;
constexpr uint64_t work_of_a_lookup = 400;
constexpr size_t most_results_kept = 1000;
constexpr int64_t turns_of_a_long_loop = 10'000;

}  // namespace

Interpreter::TableReader::TableReader(const lang::Table& table)
    : rows(table, lang::Along::rows), columns(table, lang::Along::columns), reached(table.rows.size()) {
  std::vector<std::pair<std::string, Value>> positions;
  for (const std::string& field : table.fields) {
    positions.emplace_back(field, Value::integer(static_cast<int64_t>(positions.size())));
  }
  field_positions = Value::record(std::move(positions));
}

Interpreter::TableReader& Interpreter::reader_of(const Expr& lookup) {
  const lang::Table& table = *item_of(lookup).table;
  const auto [reader, is_new] = readers_.try_emplace(&table, table);
  budget_.spend(is_new ? work_of_a_lookup * (table.rows.size() + table.columns.size()) : work_of_a_node,
                lookup.span);
  return reader->second;
}

std::vector<bool> Interpreter::rows_reached(const lang::Item& table) const {
  const auto reader = readers_.find(table.table);
  return reader == readers_.end() ? std::vector<bool>(table.table->rows.size()) : reader->second.reached;
}

void Interpreter::forget_rows_reached(const lang::Item& table) {
  const auto reader = readers_.find(table.table);
  if (reader != readers_.end()) reader->second.reached.assign(table.table->rows.size(), false);
}

Interpreter::Reading Interpreter::locate(const Expr& lookup, Row keys) {
  TableReader& reader = reader_of(lookup);
  budget_.spend(work_of_a_lookup, lookup.span);
  const size_t row = reader.rows.read(keys[0], lookup.span);
  reader.reached[row] = true;
  return {row, keys.size() > 1 ? reader.columns.read(keys[1], lookup.span) : 0};
}

std::span<const lang::Cell> Interpreter::cells_at(const lang::Table& table, Reading reading) {
  const std::span<const lang::Cell> cells = table.rows[reading.row].cells;
  return table.is_two_way() ? cells.subspan(reading.column, 1) : cells;
}

Value Interpreter::result_of(const Expr& lookup, Row cell_values) {
  const lang::Table& table = *item_of(lookup).table;
  if (table.is_two_way() || table.fields.empty()) return cell_values[0];
  const Value& positions = reader_of(lookup).field_positions;
  std::vector<Value> values;
  for (const Value& position : positions.items()) values.push_back(cell_values[position.small()]);
  return lang::within_limits(Value::record(positions.field_names(), std::move(values)), lookup.span);
}

Value Interpreter::read_table(const Expr& lookup, Row keys) {
  const lang::Item& item = item_of(lookup);
  TableReader& reader = reader_of(lookup);
  if (const auto* known = reader.results.find(keys)) {
    reader.reached[known->first.row] = true;
    note_table(lookup, keys, known->first, known->second);
    return known->second;
  }
  const Reading reading = locate(lookup, keys);
  std::vector<Value> values;
  for (const lang::Cell& cell : cells_at(*item.table, reading)) {
    const std::pair place(reading.row, reading.column + values.size());
    values.push_back(cell.roll.empty() ? cell.value : call(*item.cell_rolls.at(place), {}, cell.span));
  }
  Value result = result_of(lookup, values);
  if (!item.rolls && reader.results_kept++ < most_results_kept) reader.results.store(keys, {reading, result});
  note_table(lookup, keys, reading, result);
  return result;
}

Value Interpreter::modify(const Expr& expr, Row operands) {
  const lang::ModifierSet& set = *item_of(expr).modifiers;
  const size_t ids = operands[1].is_list() ? operands[1].items().size() : 0;
  budget_.spend(ids * (work_of_a_lookup + 5 * set.entries.size() + 5 * ids), expr.span);
  const auto chosen = lang::chosen_modifiers(set, operands[1], expr.operands[1].span);
  const Rational base = lang::number_of(operands[0], expr.operands[0].span).rational();
  Value result = lang::within_limits(Value::number(lang::apply_modifiers(base, chosen)), expr.span);
  note_modifiers(expr, operands, result);
  return result;
}

Value Interpreter::shift(const Expr& expr, Row operands) {
  const TableReader& reader = reader_of(expr);
  budget_.spend(work_of_a_lookup, expr.span);
  const lang::KeyIndex& index = item_of(expr).table->is_two_way() ? reader.columns : reader.rows;
  const auto from = static_cast<int64_t>(index.read(operands[0], expr.span));
  const int64_t to = from + lang::whole_of(operands[1], "a shift", expr.operands[1].span);
  return index.keys()[std::clamp<int64_t>(to, 0, std::ssize(index.keys()) - 1)]->sample();
}

Value Interpreter::apply(const Expr& expr, Row operands) {
  if (expr.op == Op::call) return call(*expr.callee, operands, expr.span);
  if (expr.op == Op::field || expr.op == Op::index || expr.op == Op::length)
    return lang::operate(expr, operands);
  uint64_t work = 20;
  for (const Value& operand : operands) work += work_of(operand);
  const bool sorts = expr.op == Op::highest || expr.op == Op::lowest;
  budget_.spend(sorts ? 4 * work : work, expr.span);
  Value result = expr.op == Op::table       ? read_table(expr, operands)
                 : expr.op == Op::modifiers ? modify(expr, operands)
                 : expr.op == Op::shift     ? shift(expr, operands)
                                            : lang::operate(expr, operands);
  lang::meter.work += work_of(result);
  return result;
}

inline const Value& Interpreter::borrowed(const Expr& expr, Row frame, Value& spare) {
  if (is_watched_) return spare = watch(expr, frame);
  const bool is_set_name = expr.op == Op::name && !frame[expr.slot].is_none();
  if (is_set_name || expr.op == Op::constant) {
    lang::meter.work += work_of_a_leaf;
    return is_set_name ? frame[expr.slot] : expr.value;
  }
  if (expr.op == Op::field || expr.op == Op::index) return borrowed_part(expr, frame, spare);
  return spare = work_out(expr, frame);
}

const Value& Interpreter::borrowed_part(const Expr& expr, Row frame, Value& spare) {
  lang::meter.work += work_of_a_node;
  const Value& whole = borrowed(expr.operands[0], frame, spare);
  Value key;
  return lang::part_of(whole, expr.op == Op::field ? expr.value : borrowed(expr.operands[1], frame, key),
                       expr.span);
}

Value Interpreter::binary(const Expr& expr, Row frame) {
  Value spare_left;
  Value spare_right;
  const Value& left = borrowed(expr.operands[0], frame, spare_left);
  const Value& right = borrowed(expr.operands[1], frame, spare_right);
  if (!left.is_small() || !right.is_small()) {
    const bool are_texts = left.is_text() && right.is_text();
    if (are_texts && (expr.op == Op::equal || expr.op == Op::unequal))
      return Value::boolean((left == right) == (expr.op == Op::equal));
    return apply(expr, std::array{left, right});
  }
  const int64_t a = left.small();
  const int64_t b = right.small();
  switch (expr.op) {
    case Op::add: return Value::integer(a + b);
    case Op::subtract: return Value::integer(a - b);
    case Op::equal: return Value::boolean(a == b);
    case Op::unequal: return Value::boolean(a != b);
    case Op::less: return Value::boolean(a < b);
    case Op::at_most: return Value::boolean(a <= b);
    case Op::greater: return Value::boolean(a > b);
    case Op::at_least: return Value::boolean(a >= b);
    case Op::min: return Value::integer(std::min(a, b));
    case Op::max: return Value::integer(std::max(a, b));
    case Op::multiply: return lang::arithmetic(expr.op, left, right, expr.span);
    default: return apply(expr, std::array{left, right});
  }
}

// Most calls have few inputs, which need no room on the heap.
Value Interpreter::applied_to_many(const Expr& expr, Row frame) {
  std::array<Value, 4> few;
  std::vector<Value> many(expr.operands.size() > few.size() ? expr.operands.size() : 0);
  const std::span<Value> operands =
      many.empty() ? std::span(few).first(expr.operands.size()) : std::span(many);
  for (size_t i = 0; i < operands.size(); ++i) operands[i] = evaluate(expr.operands[i], frame);
  return apply(expr, operands);
}

Value Interpreter::work_out(const Expr& expr, Row frame) {
  lang::meter.work += work_of_a_node;
  const auto holds = [&](const Expr& condition) {
    return lang::truth_of(evaluate(condition, frame), condition.span);
  };
  switch (expr.op) {
    case Op::constant: return expr.value;
    case Op::name:
    case Op::hoisted:
      if (frame[expr.slot].is_none()) refuse_unset(expr);
      return frame[expr.slot];
    case Op::no_value:
      throw Error(Code::type, expr.span, "the steps can end here without a result",
                  "add an `else`, or a last line that gives the result");
    case Op::field:
    case Op::index: {
      Value spare;
      return borrowed_part(expr, frame, spare);
    }
    case Op::both: return Value::boolean(holds(expr.operands[0]) && holds(expr.operands[1]));
    case Op::either: return Value::boolean(holds(expr.operands[0]) || holds(expr.operands[1]));
    case Op::choose: return evaluate(expr.operands[holds(expr.operands[0]) ? 1 : 2], frame);
    default: break;
  }
  if (lang::is_roll(expr.op)) return roll(expr, frame);
  if (expr.operands.size() == 2) return binary(expr, frame);
  if (expr.operands.size() != 1) return applied_to_many(expr, frame);
  Value spare;
  return apply(expr, Row(&borrowed(expr.operands[0], frame, spare), 1));
}

void Interpreter::refuse_unset(const Expr& read) {
  throw Error(Code::unknown_name, read.span,
              fmt::format("'{}' has no value yet", read.value.is_text() ? read.value.as_text() : ""),
              "give it a value before the loop, which may not run at all");
}

bool Interpreter::execute(const lang::Block& block, Frame frame) {
  return std::ranges::any_of(block, [&](const Statement& statement) {
    return is_watched_ ? watch(statement, frame) : execute(statement, frame);
  });
}

bool Interpreter::execute(const Statement& statement, Frame frame) {
  budget_.spend(work_of_a_node, statement.span);
  const auto value = [&] { return evaluate(statement.value, frame); };
  Value& target = frame[statement.slot];
  switch (statement.kind) {
    case Statement::Kind::assign: target = value(); break;
    case Statement::Kind::accumulate:
      accumulate(target, statement.op, value(), statement.span);
      lang::meter.work += 2 * work_of(target);
      break;
    case Statement::Kind::update:
      if (target.is_none())
        refuse_unset(
            {.value = Value::text(calls_.routine().slot_names[statement.slot]), .span = statement.span});
      target = updated(statement, 0, target, frame);
      break;
    case Statement::Kind::branch:
      return execute(lang::truth_of(value(), statement.value.span) ? statement.body : statement.otherwise,
                     frame);
    case Statement::Kind::repeat:
    case Statement::Kind::each: return repeat(statement, frame);
    case Statement::Kind::loop: return loop(statement, frame);
    case Statement::Kind::given:
      if (lang::truth_of(value(), statement.value.span)) return false;
      frame[lang::result_slot] = rejection();
      return true;
    case Statement::Kind::tally:
      tally(statement.name, lang::number_of(value(), statement.value.span));
      return false;
  }
  note_set(statement.slot, target);
  return statement.slot == lang::result_slot;
}

Value Interpreter::updated(const Statement& statement, size_t step, const Value& whole, Row frame) {
  lang::meter.work += 2 * work_of(whole);
  if (step == statement.path.size()) {
    Value value = evaluate(statement.value, frame);
    return statement.op == Op::constant ? std::move(value)
                                        : lang::arithmetic(statement.op, whole, value, statement.span);
  }
  const Span& place = statement.path[step].span;
  const Value key = evaluate(statement.path[step], frame);
  return lang::with_part(whole, key, updated(statement, step + 1, lang::part_of(whole, key, place), frame),
                         place);
}

bool Interpreter::repeat(const Statement& statement, Frame frame) {
  const Value head = evaluate(statement.value, frame);
  const bool over_list = statement.kind == Statement::Kind::each;
  const int64_t turns = over_list ? std::ssize(lang::list_of(head, statement.value.span))
                                  : lang::amount_of(head, "the number of repeats", statement.value.span);
  if (turns > turns_of_a_long_loop && !usage_of(statement).may_finish) {
    budget_.foresee(static_cast<double>(turns) * 3 * work_of_a_node, 0, statement.span);
  }
  for (int64_t turn = 0; turn < turns; ++turn) {
    budget_.spend(work_of_a_node, statement.span);
    if (over_list) frame[statement.slot] = head.items()[turn];
    if (execute(statement.body, frame)) return true;
  }
  return false;
}

bool Interpreter::loop(const Statement& statement, Frame frame) {
  // Without a roll, a loop that meets an earlier state again is stuck. The state kept is of turn 8, 16, 32, …
  constexpr uint64_t first_kept_turn = 8;
  constexpr uint64_t last_work = 1'000'000;
  std::vector<Value> earlier;
  for (uint64_t turn = 1; lang::truth_of(evaluate(statement.value, frame), statement.value.span); ++turn) {
    budget_.spend(work_of_a_node + statement.reads.size(), statement.span);
    const auto unchanged = [&](lang::Slot slot) { return earlier[slot] == frame[slot]; };
    if (!earlier.empty() && std::ranges::all_of(statement.reads, unchanged)) {
      throw endless_loop(statement.span, calls_.routine(), statement.reads, frame);
    }
    if (!statement.rolls && turn >= first_kept_turn && std::has_single_bit(turn))
      earlier.assign(frame.begin(), frame.end());
    if (statement.rolls && turn == turns_of_a_long_loop) note_long_loop();
    // Stops just before the work runs out, while the loop can still be named as the cause.
    if (turn > turns_of_a_long_loop && budget_.left() < last_work) {
      throw Error(Code::limit, statement.span,
                  fmt::format("this loop is still going after {} turns, at the limit on work", turn),
                  "if a counter grows without bound: " + counter_advice("n"));
    }
    if (execute(statement.body, frame)) return true;
  }
  return false;
}

}  // namespace muster::odds

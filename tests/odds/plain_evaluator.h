// Exact odds by brute force, for checking the solver. It takes the resolved steps and the Value type from the
// product, and nothing else: its operators, functions, tables and modifiers are its own. It knows only what
// random_pools.h writes.
#pragma once

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <vector>

#include "lang/functions.h"
#include "lang/items.h"
#include "odds/enumeration.h"

namespace muster::odds::testing {

struct PlainFault : std::exception {};

// Stands for the tables and modifier sets, by the item's id.
using PlainItems = std::map<std::string, lang::Value (*)(const std::vector<lang::Value>&)>;

inline Rational plain_number(const lang::Value& value) {
  if (!value.is_numeric()) throw PlainFault();
  return value.rational();
}

inline long plain_whole(const lang::Value& value) {
  const Rational number = plain_number(value);
  if (number.get_den() != 1) throw PlainFault();
  return number.get_num().get_si();
}

class PlainEvaluator {
 public:
  PlainEvaluator(const lang::Library& library, PlainItems items)
      : library_(library), items_(std::move(items)) {}

  // Nothing if there are more than `most_paths`. Throws PlainFault if any path has a fault.
  std::optional<Enumerated> odds_of(const lang::Program& program, int most_paths) {
    Enumerated all;
    do {
      if (most_paths-- == 0) return std::nullopt;
      chance_ = 1;
      choices_made_ = 0;
      tallies_.clear();
      const Value result = call(*program.routine(), {});
      all.chances[result] += chance_;
      for (const auto& [name, amount] : tallies_) all.tallies[name] += amount * chance_;
    } while (next_path());
    return all;
  }

 private:
  using Value = lang::Value;
  using Values = std::vector<Value>;
  using Op = lang::Op;

  bool next_path() {
    while (!path_.empty() && path_.back().first + 1 == path_.back().second) path_.pop_back();
    if (!path_.empty()) ++path_.back().first;
    return !path_.empty();
  }

  long choose(long options) {
    if (options < 1) throw PlainFault();
    if (choices_made_ == path_.size()) path_.emplace_back(0, options);
    chance_ /= options;
    return path_[choices_made_++].first;
  }

  static bool truth(const Value& value) {
    if (!value.is_boolean()) throw PlainFault();
    return value.is_true();
  }

  static long amount(const Value& value) {
    if (plain_whole(value) < 0) throw PlainFault();
    return plain_whole(value);
  }

  static Values list(const Value& value) {
    if (!value.is_list()) throw PlainFault();
    return {value.items().begin(), value.items().end()};
  }

  static Values descending(Values values) {
    std::ranges::sort(values, std::greater<>());
    return values;
  }

  static bool same(const Value& a, const Value& b) {
    if (a.is_list() && b.is_list()) return std::ranges::equal(a.items(), b.items(), same);
    return a.is_numeric() && b.is_numeric() ? a.rational() == b.rational() : a == b;
  }

  static Value matches(const Value& items, const Value& wanted) {
    return Value::integer(
        std::ranges::count_if(list(items), [&](const Value& item) { return same(item, wanted); }));
  }

  static size_t place(const Value& whole, const Value& key) {
    if (whole.is_record() && key.is_text() && whole.field(key.as_text()) != nullptr)
      return whole.field(key.as_text()) - whole.items().data();
    if (plain_whole(key) < 1 || plain_whole(key) > std::ssize(list(whole))) throw PlainFault();
    return plain_whole(key) - 1;
  }

  static Value arithmetic(Op op, const Value& left, const Value& right) {
    if (op == Op::add && left.is_list()) {
      Values joined = list(left);
      for (const Value& item : list(right)) joined.push_back(item);
      return Value::list(joined);
    }
    const Rational a = plain_number(left);
    const Rational b = plain_number(right);
    if (op == Op::divide && b == 0) throw PlainFault();
    switch (op) {
      case Op::add: return Value::number(a + b);
      case Op::subtract: return Value::number(a - b);
      case Op::multiply: return Value::number(a * b);
      case Op::divide: return Value::number(a / b);
      case Op::less: return Value::boolean(a < b);
      case Op::at_most: return Value::boolean(a <= b);
      case Op::greater: return Value::boolean(a > b);
      case Op::at_least: return Value::boolean(a >= b);
      default: throw std::logic_error("the plain evaluator lacks an operator");
    }
  }

  static Value function(std::string_view name, const Values& inputs) {
    if (name == "count") return matches(inputs[0], inputs[1]);
    if (name == "len") return Value::integer(std::ssize(list(inputs[0])));
    if (name == "highest" || name == "lowest") {
      Values kept = descending(list(inputs[1]));
      for (const long size = amount(inputs[0]); std::ssize(kept) > size;)
        kept.erase(name == "highest" ? kept.end() - 1 : kept.begin());
      return Value::list(kept);
    }
    const bool takes_list = name == "sum" || ((name == "min" || name == "max") && inputs.size() == 1);
    std::vector<Rational> x;
    for (const Value& input : takes_list ? list(inputs[0]) : inputs) x.push_back(plain_number(input));
    if (name == "sum") return Value::number(std::accumulate(x.begin(), x.end(), Rational(0)));
    if (x.empty() || (name == "clamp" && x[1] > x[2]) || (name == "mod" && x[1] == 0)) throw PlainFault();
    if (name == "min" || name == "max")
      return Value::number(name == "min" ? std::ranges::min(x) : std::ranges::max(x));
    if (name == "abs") return Value::number(abs(x[0]));
    if (name == "clamp") return Value::number(std::clamp(x[0], x[1], x[2]));
    if (name == "mod") return Value::number(x[0] - x[1] * floor_of(x[0] / x[1]));
    if (name == "floor") return Value::number(floor_of(x[0]));
    throw std::logic_error("the plain evaluator lacks a function");
  }

  Value roll(Op op, const Values& inputs) {
    if (op == Op::pick) return list(inputs[0])[choose(std::ssize(list(inputs[0])))];
    if (op == Op::dice) {
      long total = 0;
      for (long die = amount(inputs[0]); die > 0; --die) total += 1 + choose(plain_whole(inputs[1]));
      return Value::integer(total);
    }
    Values deck = list(inputs[0]);
    Values hand;
    for (const long size = amount(inputs[1]); std::ssize(hand) < size;) {
      const auto card = deck.begin() + choose(std::ssize(deck));
      hand.push_back(*card);
      deck.erase(card);
    }
    return Value::list(op == Op::draw ? descending(hand) : hand);
  }

  Value repeated(const lang::Expr& expr, const Values& names) {
    const Value times = evaluate(expr.operands[0], names);
    if (expr.op == Op::count && times.is_list()) return matches(times, evaluate(expr.operands[1], names));
    Values all;
    while (std::ssize(all) < amount(times)) all.push_back(evaluate(expr.operands[1], names));
    if (expr.op == Op::count) return Value::integer(std::ranges::count_if(all, truth));
    return expr.op == Op::pool ? Value::list(descending(all)) : function("sum", {Value::list(all)});
  }

  Value operation(const lang::Expr& expr, const Values& inputs) {
    switch (expr.op) {
      case Op::call: return call(*expr.callee, inputs);
      case Op::table:
      case Op::modifiers: return items_.at(library_.items().all[expr.item].id)(inputs);
      case Op::list: return Value::list(inputs);
      case Op::record: {
        Values fields;
        for (const Value& position : expr.value.items()) fields.push_back(inputs[position.small()]);
        return Value::record(expr.value.field_names(), fields);
      }
      case Op::field:
      case Op::index: {
        const size_t at = place(inputs[0], expr.op == Op::field ? expr.value : inputs[1]);
        return inputs[0].items()[at];
      }
      case Op::range: {
        Values numbers;
        const Rational step = plain_number(inputs[2]);
        for (Rational at = plain_number(inputs[0]); (plain_number(inputs[1]) - at) * step >= 0; at += step)
          numbers.push_back(Value::number(at));
        return Value::list(numbers);
      }
      case Op::negate: return Value::number(-plain_number(inputs[0]));
      case Op::invert: return Value::boolean(!truth(inputs[0]));
      case Op::equal:
      case Op::unequal: return Value::boolean(same(inputs[0], inputs[1]) == (expr.op == Op::equal));
      case Op::within: return Value::boolean(matches(inputs[1], inputs[0]).small() > 0);
      default: break;
    }
    if (lang::is_roll(expr.op)) return roll(expr.op, inputs);
    return expr.function != nullptr ? function(expr.function->name, inputs)
                                    : arithmetic(expr.op, inputs[0], inputs[1]);
  }

  Value evaluate(const lang::Expr& expr, const Values& names) {
    const auto holds = [&](size_t operand) { return truth(evaluate(expr.operands[operand], names)); };
    if (expr.op == Op::constant) return expr.value;
    if (expr.op == Op::no_value || (expr.op == Op::name && names[expr.slot].is_none())) throw PlainFault();
    if (expr.op == Op::name) return names[expr.slot];
    if (expr.op == Op::both) return Value::boolean(holds(0) && holds(1));
    if (expr.op == Op::either) return Value::boolean(holds(0) || holds(1));
    if (expr.op == Op::choose) return evaluate(expr.operands[holds(0) ? 1 : 2], names);
    if (lang::is_repetition(expr.op)) return repeated(expr, names);
    Values inputs;
    for (const lang::Expr& operand : expr.operands) inputs.push_back(evaluate(operand, names));
    return operation(expr, inputs);
  }

  void update(const lang::Statement& statement, const Value& value, Values& names) {
    Value& whole = names[statement.slot];
    const size_t at = place(whole, evaluate(statement.path.at(0), names));
    Values items(whole.items().begin(), whole.items().end());
    items[at] = statement.op == Op::constant ? value : arithmetic(statement.op, items[at], value);
    whole = whole.is_list() ? Value::list(items) : Value::record(whole.field_names(), items);
  }

  void execute(const lang::Block& block, Values& names) {
    using Kind = lang::Statement::Kind;
    const auto is_running = [&] { return names[lang::result_slot].is_none(); };
    for (const lang::Statement& statement : block) {
      if (!is_running()) return;
      Value value = evaluate(statement.value, names);
      Value& target = names[statement.slot];
      switch (statement.kind) {
        case Kind::assign: target = value; break;
        case Kind::accumulate: target = arithmetic(statement.op, target, value); break;
        case Kind::update: update(statement, value, names); break;
        case Kind::branch: execute(truth(value) ? statement.body : statement.otherwise, names); break;
        case Kind::tally: tallies_[statement.name] += plain_number(value); break;
        case Kind::repeat:
          for (long turn = amount(value); turn > 0; --turn) execute(statement.body, names);
          break;
        case Kind::each:
          for (const Value& item : list(value)) {
            target = item;
            execute(statement.body, names);
          }
          break;
        case Kind::loop:
          for (; truth(value);
               value = is_running() ? evaluate(statement.value, names) : Value::boolean(false))
            execute(statement.body, names);
          break;
        case Kind::given: throw std::logic_error("the plain evaluator lacks `given`");
      }
    }
  }

  Value call(const lang::Routine& routine, const Values& inputs) {
    Values names(routine.slot_names.size());
    for (size_t i = 0; i < inputs.size(); ++i) names[routine.parameter_slots[i]] = inputs[i];
    execute(routine.body, names);
    return names[lang::result_slot];
  }

  const lang::Library& library_;
  PlainItems items_;
  std::vector<std::pair<long, long>> path_;  // each choice, and how many options it had
  size_t choices_made_ = 0;
  Rational chance_;
  std::map<std::string, Rational> tallies_;
};

}  // namespace muster::odds::testing

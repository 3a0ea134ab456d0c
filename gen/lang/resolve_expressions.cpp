#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "lang/functions.h"
#include "lang/names.h"
#include "lang/operations.h"
#include "lang/resolver.h"

namespace muster::lang {
namespace {

// Spelling suggestions cost time for each name in the kit, so only the first few faults get them.
constexpr size_t most_suggestions = 20;

// "nd6" is the name n with a die stuck to it.
std::string stuck_dice_hint(std::string_view word) {
  const size_t die = word.find_last_of("dD");
  if (die != std::string_view::npos && die > 0 && die_length(word.substr(die)) > 0) {
    return fmt::format("for a number of dice that is worked out, write ({}){}", word.substr(0, die),
                       word.substr(die));
  }
  if (word.size() > 1 && word[0] == 'd' && is_digit(word[1]))
    return "dice look like 3d6, 4d6kh3, 2d20kl1 or 3d6!";
  return {};
}

std::string known_word_hint(std::string_view word) {
  if (word == "break" || word == "continue")
    return "leave a loop with `return`, or put the test in its `while`";
  if (word == "dF") return "write pick([-1, 0, 1])";
  if (word == "reroll") return "name the roll, and roll again if need be: r = d6; if r == 1 { r = d6 }";
  return is_keyword(lower_case(word)) ? fmt::format("write '{}' in small letters", lower_case(word)) : "";
}

std::vector<std::string> function_names() {
  std::vector<std::string> names;
  for (const Function& function : functions()) names.emplace_back(function.name);
  std::ranges::sort(names);
  return names;
}

}  // namespace

Value::Kind evident_kind(const Expr& expr) {
  if (expr.op == Op::constant) return expr.value.kind();
  if (expr.function != nullptr) return expr.function->result;
  if (is_comparison(expr.op)) return Value::Kind::boolean;
  switch (expr.op) {
    case Op::invert:
    case Op::within:
    case Op::both:
    case Op::either: return Value::Kind::boolean;
    case Op::negate:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
    case Op::modifiers:
    case Op::dice: return Value::Kind::number;
    case Op::list:
    case Op::range: return Value::Kind::list;
    case Op::record: return Value::Kind::record;
    case Op::add: {
      const Value::Kind kind = std::max(evident_kind(expr.operands[0]), evident_kind(expr.operands[1]));
      return kind == Value::Kind::boolean ? Value::Kind::number : kind;
    }
    case Op::choose: {
      const Value::Kind kind = evident_kind(expr.operands[1]);
      return kind == evident_kind(expr.operands[2]) ? kind : Value::Kind::none;
    }
    default: return Value::Kind::none;
  }
}

Span Resolver::name_span(const Syntax& syntax) const {
  return source_.span(syntax.begin, syntax.begin + syntax.name.size());
}

Expr Resolver::expression(const Syntax& syntax) {
  switch (syntax.form) {
    case Syntax::Form::literal: return {.value = syntax.value, .span = span_of(syntax)};
    case Syntax::Form::name: return name(syntax);
    case Syntax::Form::call: return call(syntax);
    case Syntax::Form::branch: return branch_value(syntax);
    case Syntax::Form::labelled: return expression(syntax.parts[0]);
    case Syntax::Form::block: return block_value(syntax);
    default: return operation(syntax);
  }
}

Expr Resolver::condition(const Syntax& syntax) { return checked_condition(expression(syntax)); }

Expr Resolver::checked_condition(Expr expr) {
  const Value::Kind kind = evident_kind(expr);
  if (kind == Value::Kind::none || kind == Value::Kind::boolean) return expr;
  return report(Code::type, expr.span,
                fmt::format("a condition must be true or false, but this is {}", kind_name(kind)),
                std::string(condition_hint));
}

// Something that is evaluated afresh many times. Statements in it run as a call, with names of their own.
Expr Resolver::isolated(const Syntax& syntax) {
  if (!syntax.has_statements) return expression(syntax);
  Routine& inner = *routine_.inner.emplace_back(std::make_unique<Routine>());
  inner.span = span_of(syntax);
  Resolver nested(inner, source_, items_, diagnostics_, this);
  nested.run(syntax);
  return {.op = Op::call, .callee = &inner, .operands = std::move(nested.captured_), .span = inner.span};
}

// Evaluates an expression now, and gives one that reads its value later.
Expr Resolver::spilled(Expr expr) {
  if (expr.op == Op::constant || expr.op == Op::no_value) return expr;
  Expr read{.op = Op::name, .slot = new_slot(""), .span = expr.span};
  store(read.slot, std::move(expr), read.span);
  return read;
}

std::vector<Expr> Resolver::operands(const std::vector<Syntax>& parts, size_t first) {
  size_t last_with_statements = 0;
  for (size_t i = first; i < parts.size(); ++i) {
    if (parts[i].has_statements) last_with_statements = i;
  }
  std::vector<Expr> made;
  for (size_t i = first; i < parts.size(); ++i) {
    made.push_back(i < last_with_statements ? spilled(expression(parts[i])) : expression(parts[i]));
  }
  return made;
}

Expr Resolver::block_value(const Syntax& syntax) {
  if (!syntax.has_statements) return expression(syntax.parts[0]);
  Expr read{.op = Op::name, .slot = new_slot(""), .span = span_of(syntax)};
  statements(syntax, read.slot);
  return read;
}

Expr Resolver::branch_value(const Syntax& syntax) {
  Expr made{.op = Op::choose, .span = span_of(syntax)};
  if (syntax.has_statements) {
    made.op = Op::name;
    made.slot = new_slot("");
    branch(syntax, made.slot);
    return made;
  }
  made.operands.push_back(condition(syntax.parts[0]));
  made.operands.push_back(expression(syntax.parts[1]));
  made.operands.push_back(syntax.parts.size() > 2 ? expression(syntax.parts[2])
                                                  : Expr{.op = Op::no_value, .span = made.span});
  return made;
}

Expr Resolver::logic(const Syntax& syntax) {
  Expr made{.op = syntax.op, .span = span_of(syntax)};
  made.operands.push_back(condition(syntax.parts[0]));
  if (!syntax.parts[1].has_statements) {
    made.operands.push_back(condition(syntax.parts[1]));
    return made;
  }
  // The statements on the right run only if the left leaves the answer open.
  made.operands[0] = spilled(std::move(made.operands[0]));
  const Slot right = new_slot("");
  store(right, {.value = Value::boolean(false), .span = made.span}, made.span);
  Statement guard{.kind = Statement::Kind::branch, .value = made.operands[0], .span = made.span};
  const Known before = known_;
  Block* const enclosing = std::exchange(out_, syntax.op == Op::both ? &guard.body : &guard.otherwise);
  store(right, condition(syntax.parts[1]), made.span);
  out_ = enclosing;
  known_ = before;
  emit(std::move(guard));
  made.operands.push_back({.op = Op::name, .slot = right, .span = span_of(syntax.parts[1])});
  return made;
}

Expr Resolver::operation(const Syntax& syntax) {
  if (syntax.op == Op::both || syntax.op == Op::either) return logic(syntax);
  if (syntax.op == Op::record) return record(syntax);
  if (syntax.op == Op::field) return field(syntax);
  Expr made{
      .op = syntax.op, .dice = syntax.dice, .operands = operands(syntax.parts), .span = span_of(syntax)};
  if (syntax.op == Op::invert) made.operands[0] = checked_condition(std::move(made.operands[0]));
  if (syntax.dice.explodes) outermost().routine_.has_default_explosion = true;
  std::vector<Value> constants;
  for (const Expr& operand : made.operands) {
    if (operand.op != Op::constant) return made;
    constants.push_back(operand.value);
  }
  // Only what was written out in full is folded: anything else could be large, and is left to the budget.
  const bool written_out =
      std::ranges::all_of(constants, [](const Value& value) { return value.bytes() < 1000; });
  const bool foldable = syntax.op == Op::list || (syntax.op == Op::negate && constants[0].is_number());
  return foldable && written_out ? Expr{.value = operate(made, constants), .span = made.span}
                                 : std::move(made);
}

Expr Resolver::record(const Syntax& syntax) {
  std::vector<std::pair<std::string, Value>> positions;
  std::set<std::string_view> seen;
  for (const Syntax& part : syntax.parts) {
    if (!seen.insert(part.name).second) {
      report(Code::duplicate, name_span(part),
             fmt::format("this record has two fields called '{}'", part.name));
    }
    positions.emplace_back(part.name, Value::integer(static_cast<int64_t>(positions.size())));
  }
  return {.op = Op::record,
          .value = Value::record(std::move(positions)),
          .operands = operands(syntax.parts),
          .span = span_of(syntax)};
}

Expr Resolver::field(const Syntax& syntax) {
  Expr made{.op = Op::field,
            .value = Value::text(syntax.name),
            .operands = operands(syntax.parts),
            .span = span_of(syntax)};
  const Expr& whole = made.operands[0];
  const Span place = source_.span(syntax.end - syntax.name.size(), syntax.end);
  if (whole.op == Op::constant && whole.value.is_record()) {
    if (const Value* value = whole.value.field(syntax.name)) {
      // An example can then say whose number it is.
      const bool has_owner = whole.value.field_names()->is_titled && value->is_number();
      return {
          .value = *value, .operands = has_owner ? made.operands : std::vector<Expr>(), .span = made.span};
    }
    return report(Code::unknown_name, place, fmt::format("there is no field '{}' here", syntax.name),
                  field_hint(syntax.name, *whole.value.field_names()));
  }
  if (whole.op != Op::table) return made;
  const Table& table = *items_.all[whole.item].table;
  if (table.fields.empty() || std::ranges::find(table.fields, syntax.name) != table.fields.end()) return made;
  return report(Code::unknown_name, place,
                fmt::format("the table '{}' has no field '{}'", table.id, syntax.name),
                field_hint(syntax.name, table.fields));
}

bool Resolver::is_local(const std::string& name) const {
  return slots_.contains(name) || (outer_ != nullptr && outer_->is_local(name));
}

std::optional<Expr> Resolver::local(const Syntax& syntax) {
  if (!slots_.contains(syntax.name) && outer_ != nullptr && outer_->is_local(syntax.name)) {
    captured_.push_back(outer_->name(syntax));
    routine_.parameters.push_back(syntax.name);
    routine_.parameter_slots.push_back(new_slot(syntax.name));
  }
  const auto found = slots_.find(syntax.name);
  if (found == slots_.end()) return std::nullopt;
  const Slot slot = found->second;
  const bool is_parameter = std::ranges::binary_search(routine_.parameter_slots, slot);
  if (!is_parameter && !known_.surely[slot] && !known_.if_loops_run[slot] &&
      reported_.insert(syntax.name).second) {
    return report(Code::unknown_name, span_of(syntax), fmt::format("'{}' may have no value yet", syntax.name),
                  "give it a value before the `if`, or in every branch");
  }
  read_.set(slot);
  return Expr{.op = Op::name, .slot = slot, .value = Value::text(syntax.name), .span = span_of(syntax)};
}

const Item* Resolver::refer(const Syntax& syntax) {
  const Item* item = items_.find(syntax.name);
  if (item != nullptr) outermost().routine_.references.push_back({syntax.name, name_span(syntax)});
  return item;
}

Expr Resolver::name(const Syntax& syntax) {
  if (std::optional<Expr> found = local(syntax)) return std::move(*found);
  const Item* item = refer(syntax);
  if (assigned_.contains(syntax.name)) {
    reported_.insert(syntax.name);
    return report(Code::unknown_name, span_of(syntax), fmt::format("'{}' has no value yet", syntax.name),
                  item != nullptr
                      ? "the kit's items cannot be changed: copy this one to a new name, and change that"
                      : fmt::format("give it one first, such as: {} = 0", syntax.name));
  }
  if (item == nullptr) return unknown(syntax);
  if (item->kind == Item::Kind::broken) return {.op = Op::no_value, .span = span_of(syntax)};
  if (item->kind == Item::Kind::constant || item->kind == Item::Kind::deck) {
    return {.value = item->value, .span = span_of(syntax)};
  }
  return report(Code::type, span_of(syntax),
                fmt::format("'{}' has to be called to give a value", syntax.name),
                fmt::format("write {}(…), with any inputs in the brackets", syntax.name));
}

Expr Resolver::unknown(const Syntax& syntax) {
  const bool is_call = syntax.form == Syntax::Form::call;
  const std::vector<std::string>& tallies = outermost().routine_.tallies;
  if (std::ranges::find(tallies, syntax.name) != tallies.end()) {
    return report(Code::unknown_name, name_span(syntax),
                  fmt::format("the tally '{}' cannot be read", syntax.name),
                  "a count that steers the rules needs an ordinary name");
  }
  Hint hint = known_word_hint(syntax.name);
  if (hint.empty()) hint = stuck_dice_hint(syntax.name);
  if (hint.empty() && diagnostics_.all().size() < most_suggestions) {
    std::vector<std::string> candidates = is_call ? function_names() : routine_.slot_names;
    for (const Item& item : items_.all) candidates.push_back(item.id);
    std::erase(candidates, "");
    hint = did_you_mean(syntax.name, candidates);
  }
  if (hint.empty() && !is_call) hint = fmt::format("if it is text, put it in quotes: \"{}\"", syntax.name);
  return report(Code::unknown_name, name_span(syntax), fmt::format("nothing is called '{}'", syntax.name),
                hint);
}

}  // namespace muster::lang

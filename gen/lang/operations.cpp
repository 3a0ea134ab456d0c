#include "lang/operations.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/strings.h"
#include "lang/functions.h"
#include "lang/limits.h"
#include "lang/names.h"

namespace muster::lang {
namespace {

[[noreturn]] void refuse_kind(std::string_view wanted, const Value& value, const Span& place,
                              Hint hint = {}) {
  throw Error(Code::type, place, fmt::format("this needs {}, but gets {}", wanted, brief_text(value)),
              std::move(hint));
}

[[noreturn]] void refuse_size(const Span& place) {
  throw Error(Code::limit, place, "this value is larger than the limit of 1 MiB",
              "keep a count or a total instead of a long list, and round numbers that keep growing");
}

// Nothing if the result is not a small whole number.
Value small_arithmetic(Op op, int64_t a, int64_t b) {
  int64_t product = 0;
  switch (op) {
    case Op::add: return Value::integer(a + b);
    case Op::subtract: return Value::integer(a - b);
    case Op::multiply: return __builtin_mul_overflow(a, b, &product) ? Value() : Value::integer(product);
    default: return b != 0 && a % b == 0 ? Value::integer(a / b) : Value();
  }
}

Rational exact_arithmetic(Op op, const Rational& a, const Rational& b, const Span& place) {
  if (op == Op::add) return a + b;
  if (op == Op::subtract) return a - b;
  if (op == Op::multiply) return a * b;
  if (b == 0) refuse_zero_divisor(place);
  return a / b;
}

Value joined(const Value& a, const Value& b, const Span& place) {
  if (!a.is_list() || !b.is_list()) {
    throw Error(Code::type, place, fmt::format("{} cannot be added to {}", brief_text(b), brief_text(a)),
                "to add an item to a list write xs + [x]; to add up a list, sum(xs)");
  }
  std::vector<Value> items;
  items.reserve(a.items().size() + b.items().size());
  items.insert(items.end(), a.items().begin(), a.items().end());
  items.insert(items.end(), b.items().begin(), b.items().end());
  return checked_list(std::move(items), place);
}

Value compared(Op op, const Value& a, const Value& b, const Span& place) {
  if (op == Op::equal || op == Op::unequal) return Value::boolean(equals(a, b) == (op == Op::equal));
  const std::strong_ordering order = number_of(a, place) <=> number_of(b, place);
  return Value::boolean(op == Op::less      ? order < 0
                        : op == Op::at_most ? order <= 0
                        : op == Op::greater ? order > 0
                                            : order >= 0);
}

Value range_list(std::span<const Value> operands, const Span& place) {
  const Value& step = operands[2];
  const bool plain = operands[0].is_small() && operands[1].is_small() && step == Value::integer(1);
  const int64_t size =
      plain ? std::max<int64_t>(0, operands[1].small() - operands[0].small() + 1)
            : whole_of(Value::number(range_size(operands[0], operands[1], step, place)), "", place);
  Value item = number_of(operands[0], place);
  if (static_cast<size_t>(size) > most_value_bytes / std::max(item.bytes(), step.bytes())) refuse_size(place);
  std::vector<Value> items;
  items.reserve(size);
  for (int64_t i = 0; i < size; ++i)
    items.push_back(std::exchange(item, arithmetic(Op::add, item, step, place)));
  return checked_list(std::move(items), place);
}

Value made_record(const Expr& expr, std::span<const Value> operands) {
  std::vector<Value> values;
  values.reserve(operands.size());
  for (const Value& position : expr.value.items()) values.push_back(operands[position.small()]);
  return within_limits(Value::record(expr.value.field_names(), std::move(values)), expr.span);
}

std::string hint_for_text(const std::string& text) {
  const size_t digits = std::ranges::find_if_not(text, is_digit) - text.begin();
  const std::string_view rest = std::string_view(text).substr(digits);
  if (die_length(rest) > 0)
    return fmt::format(R"(a table's cell rolls only if it is written {{ roll = "{}" }})", text);
  if (digits > 0 && digits < 10 && (rest == "+" || rest == "\"")) {
    return fmt::format("to work with it, give the number {}; a stat's `suffix` can print the {}",
                       text.substr(0, digits), rest);
  }
  return "text can be tested with ==, != or `in`";
}

}  // namespace

void refuse_zero_divisor(const Span& place) {
  throw Error(Code::type, place, "this divides by zero", "test for zero first, or divide by max(1, …)");
}

void refuse_condition(const Value& value, const Span& place) {
  throw Error(Code::type, place,
              fmt::format("a condition must be true or false, but this is {}", brief_text(value)),
              std::string(condition_hint));
}

Value number_of(const Value& value, const Span& place) {
  if (value.is_number()) return value;
  if (value.is_boolean()) return Value::integer(value.is_true() ? 1 : 0);
  refuse_kind("a number", value, place,
              value.is_list()     ? "take one item with xs[1], or add them up with sum(xs)"
              : value.is_record() ? "take one field, as in result.dead"
              : value.is_text()   ? hint_for_text(value.as_text())
                                  : "");
}

int64_t whole_of(const Value& value, std::string_view what, const Span& place) {
  if (value.is_small()) return value.small();
  if (value.is_boolean()) return value.is_true() ? 1 : 0;
  if (value.is_whole()) return value.rational() > 0 ? Value::largest_small : -Value::largest_small;
  throw Error(Code::type, place, fmt::format("{} must be a whole number, but is {}", what, brief_text(value)),
              value.is_number() ? "round it with floor(…), ceil(…) or round(…)" : "");
}

int64_t amount_of(const Value& value, std::string_view what, const Span& place) {
  const int64_t amount = whole_of(value, what, place);
  if (amount >= 0) return amount;
  throw Error(Code::type, place, fmt::format("{} cannot be negative, but is {}", what, brief_text(value)),
              "write max(0, …)");
}

std::span<const Value> list_of(const Value& value, const Span& place) {
  if (value.is_list()) return value.items();
  refuse_kind("a list", value, place, "a list looks like [1, 2, 3], 1..6 or pool(3, d6)");
}

Value within_limits(Value value, const Span& place) {
  if (value.bytes() > most_value_bytes) refuse_size(place);
  if (value.depth() > most_nesting) {
    throw Error(Code::limit, place,
                fmt::format("this value is nested deeper than the limit of {} levels", most_nesting),
                "to add to a list write xs + [x], not [xs, x]");
  }
  return value;
}

Value checked_list(std::vector<Value> items, const Span& place) {
  return within_limits(Value::list(std::move(items)), place);
}

Integer range_size(const Value& first, const Value& last, const Value& step, const Span& place) {
  const Rational stride = number_of(step, place).rational();
  if (stride == 0) throw Error(Code::type, place, "a range cannot go by 0");
  const Rational steps = (number_of(last, place).rational() - number_of(first, place).rational()) / stride;
  return steps < 0 ? Integer(0) : Integer(floor_of(steps) + 1);
}

Value count_equal(std::span<const Value> items, const Value& value) {
  return Value::integer(std::ranges::count_if(items, [&](const Value& item) { return equals(item, value); }));
}

void sort_high_to_low(std::vector<Value>& values) {
  std::sort(values.begin(), values.end(), std::greater<>());
}

Hint field_hint(std::string_view typed, const std::vector<std::string>& fields) {
  constexpr size_t most_listed = 12;
  Hint hint = did_you_mean(typed, fields);
  if (!hint.empty() || fields.empty() || fields.size() > most_listed) return hint;
  return "the choices are " + join_words(fields, "and");
}

const Value& part_of(const Value& whole, const Value& key, const Span& place) {
  if (key.is_text()) {
    if (!whole.is_record())
      refuse_kind(fmt::format("a record with a field '{}'", key.as_text()), whole, place);
    if (const Value* value = whole.field(key.as_text())) return *value;
    throw Error(Code::unknown_name, place,
                fmt::format("there is no field '{}' in {}", key.as_text(), brief_text(whole)),
                field_hint(key.as_text(), *whole.field_names()));
  }
  const std::span<const Value> items = list_of(whole, place);
  const int64_t position = whole_of(key, "a position in a list", place);
  if (position >= 1 && static_cast<size_t>(position) <= items.size()) return items[position - 1];
  throw Error(Code::off_table, place,
              fmt::format("there is no item {} in {}", brief_text(key), brief_text(whole)),
              position < 1 ? "the first item is number 1" : "test len(…) first");
}

Value with_part(const Value& whole, const Value& key, Value part, const Span& place) {
  const Value& old = part_of(whole, key, place);
  std::vector<Value> items(whole.items().begin(), whole.items().end());
  items[&old - whole.items().data()] = std::move(part);
  return within_limits(
      whole.is_list() ? Value::list(std::move(items)) : Value::record(whole.field_names(), std::move(items)),
      place);
}

Value arithmetic(Op op, const Value& a, const Value& b, const Span& place) {
  if (a.is_small() && b.is_small()) {
    Value result = small_arithmetic(op, a.small(), b.small());
    if (!result.is_none()) return result;
  }
  if (op == Op::add && (a.is_list() || b.is_list())) return joined(a, b, place);
  if (!a.is_number() || !b.is_number())
    return arithmetic(op, number_of(a, place), number_of(b, place), place);
  return within_limits(Value::number(exact_arithmetic(op, a.rational(), b.rational(), place)), place);
}

Value operate(const Expr& expr, std::span<const Value> operands) {
  const Span& place = expr.span;
  if (expr.function != nullptr) return expr.function->apply(operands, place);
  if (is_comparison(expr.op)) return compared(expr.op, operands[0], operands[1], place);
  switch (expr.op) {
    case Op::list: return checked_list({operands.begin(), operands.end()}, place);
    case Op::record: return made_record(expr, operands);
    case Op::field: return part_of(operands[0], expr.value, place);
    case Op::index: return part_of(operands[0], operands[1], place);
    case Op::range: return range_list(operands, place);
    case Op::negate: return arithmetic(Op::subtract, Value::integer(0), operands[0], place);
    case Op::invert: return Value::boolean(!truth_of(operands[0], place));
    case Op::within:
      return Value::boolean(std::ranges::any_of(
          list_of(operands[1], place), [&](const Value& item) { return equals(item, operands[0]); }));
    default: return arithmetic(expr.op, operands[0], operands[1], place);
  }
}

}  // namespace muster::lang

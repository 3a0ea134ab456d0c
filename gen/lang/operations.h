// What the operators do, and the checks that functions share. Each throws Error for a value that it cannot
// take.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lang/routine.h"

namespace muster::lang {

inline constexpr std::string_view condition_hint = "compare it with something, as in d6 >= 4";

// An expression that depends on the values of its operands alone.
Value operate(const Expr& expr, std::span<const Value> operands);
// Add, subtract, multiply or divide.
Value arithmetic(Op op, const Value& a, const Value& b, const Span& place);
// A copy of `whole` in which the item or field at `key` is `part`.
Value with_part(const Value& whole, const Value& key, Value part, const Span& place);
const Value& part_of(const Value& whole, const Value& key, const Span& place);

[[noreturn]] void refuse_zero_divisor(const Span& place);
[[noreturn]] void refuse_condition(const Value& value, const Span& place);
inline bool truth_of(const Value& value, const Span& place) {
  if (!value.is_boolean()) refuse_condition(value, place);
  return value.is_true();
}
// The value as a number: a boolean becomes 1 or 0.
Value number_of(const Value& value, const Span& place);
// A whole number, which stops at the ends of the small range. `what` is "the number of dice".
int64_t whole_of(const Value& value, std::string_view what, const Span& place);
// The same, and not negative.
int64_t amount_of(const Value& value, std::string_view what, const Span& place);
std::span<const Value> list_of(const Value& value, const Span& place);
// These give the value, unless it is too large or too deeply nested.
Value within_limits(Value value, const Span& place);
Value checked_list(std::vector<Value> items, const Span& place);
// How many items `first..last by step` has.
Integer range_size(const Value& first, const Value& last, const Value& step, const Span& place);
// How many of the items equal the value.
Value count_equal(std::span<const Value> items, const Value& value);
void sort_high_to_low(std::vector<Value>& values);

Hint field_hint(std::string_view typed, const std::vector<std::string>& fields);

}  // namespace muster::lang

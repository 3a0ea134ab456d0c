// To add a function, write it here, and give it an entry in the table at the end and a row in the manual.
#include "lang/functions.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "lang/operations.h"

namespace muster::lang {
namespace {

using Inputs = std::span<const Value>;

Value rounded_down(Inputs inputs, const Span& place) {
  return inputs[0].is_small() ? inputs[0] : Value::number(floor_of(number_of(inputs[0], place).rational()));
}

Value rounded_up(Inputs inputs, const Span& place) {
  if (inputs[0].is_small()) return inputs[0];
  return Value::number(Integer(-floor_of(-number_of(inputs[0], place).rational())));
}

Value rounded(Inputs inputs, const Span& place) {
  if (inputs[0].is_small()) return inputs[0];
  const Rational number = number_of(inputs[0], place).rational();
  return Value::number(Integer(sgn(number) * floor_of(abs(number) + Rational(1, 2))));
}

Value magnitude(Inputs inputs, const Span& place) {
  if (inputs[0].is_small()) return Value::integer(std::abs(inputs[0].small()));
  return Value::number(abs(number_of(inputs[0], place).rational()));
}

Value modulo(Inputs inputs, const Span& place) {
  const Value a = number_of(inputs[0], place);
  const Value b = number_of(inputs[1], place);
  if (b == Value::integer(0)) refuse_zero_divisor(place);
  if (a.is_small() && b.is_small()) return Value::integer((a.small() % b.small() + b.small()) % b.small());
  const Rational dividend = a.rational();
  const Rational divisor = b.rational();
  return within_limits(Value::number(dividend - divisor * floor_of(dividend / divisor)), place);
}

Value clamped(Inputs inputs, const Span& place) {
  const Value low = number_of(inputs[1], place);
  const Value high = number_of(inputs[2], place);
  if (low > high) {
    throw Error(Code::type, place,
                fmt::format("nothing lies from {} up to {}", brief_text(low), brief_text(high)),
                "write clamp(x, lowest, highest)");
  }
  const Value number = number_of(inputs[0], place);
  return number < low ? low : number > high ? high : number;
}

enum class End { low, high };

template <End end>
Value extreme(Inputs inputs, const Span& place) {
  const Inputs values = inputs.size() == 1 && inputs[0].is_list() ? inputs[0].items() : inputs;
  if (values.empty()) {
    throw Error(Code::type, place,
                fmt::format("an empty list has no {} item", end == End::low ? "lowest" : "highest"),
                "test len(…) first, or add a fallback to the list: xs + [0]");
  }
  Value best = number_of(values[0], place);
  for (const Value& value : values.subspan(1)) {
    Value number = number_of(value, place);
    if (end == End::low ? number < best : number > best) best = std::move(number);
  }
  return best;
}

template <End end>
Value kept(Inputs inputs, const Span& place) {
  const auto wanted = static_cast<size_t>(amount_of(inputs[0], "the number to keep", place));
  const Inputs all = list_of(inputs[1], place);
  std::vector<Value> items(all.begin(), all.end());
  sort_high_to_low(items);
  const auto keep = static_cast<ptrdiff_t>(std::min(wanted, items.size()));
  return Value::list(end == End::high ? std::vector(items.begin(), items.begin() + keep)
                                      : std::vector(items.end() - keep, items.end()));
}

Value total_of(Inputs inputs, const Span& place) {
  Value total = Value::integer(0);
  for (const Value& item : list_of(inputs[0], place))
    total = arithmetic(Op::add, total, number_of(item, place), place);
  return total;
}

Value length_of(Inputs inputs, const Span& place) {
  return Value::integer(std::ssize(list_of(inputs[0], place)));
}

// A name may hold a list or a number of tries, so this also serves for count(n, C) where C rolls nothing.
Value matches_of(Inputs inputs, const Span& place) {
  if (inputs[0].is_list()) return count_equal(inputs[0].items(), inputs[1]);
  const int64_t tries = amount_of(inputs[0], "the number of rolls", place);
  return Value::integer(tries > 0 && truth_of(inputs[1], place) ? tries : 0);
}

// The ability or keyword of that name, in a unit, a weapon or a list of them.
const Value* trait_of(const Value& holder, const Value& name, const Span& place) {
  if (!name.is_text() || !(holder.is_record() || holder.is_list())) {
    throw Error(Code::type, place,
                fmt::format("this needs a unit or weapon and a name, not {} and {}", kind_name(holder),
                            kind_name(name)),
                R"(write it like has(unit_types.tank, "Tough"))");
  }
  const auto is_named = [key = name_key(name.as_text())](const Value* text) {
    return text != nullptr && text->is_text() && name_key(text->as_text()) == key;
  };
  for (const Value* list : {holder.is_list() ? &holder : holder.field("abilities"),
                            holder.is_list() ? nullptr : holder.field("keywords")}) {
    if (list == nullptr) continue;
    for (const Value& trait : list->is_list() ? list->items() : std::span(list, 1)) {
      if (trait.is_record() ? is_named(trait.field("title")) || is_named(trait.field("id"))
                            : is_named(&trait))
        return &trait;
    }
  }
  return nullptr;
}

Value has_trait(Inputs inputs, const Span& place) {
  return Value::boolean(trait_of(inputs[0], inputs[1], place) != nullptr);
}

Value rating_of(Inputs inputs, const Span& place) {
  const Value* trait = trait_of(inputs[0], inputs[1], place);
  const Value* values = trait != nullptr && trait->is_record() ? trait->field("inputs") : nullptr;
  return values != nullptr && values->is_list() && !values->items().empty() ? values->items()[0]
                                                                            : Value::integer(0);
}

}  // namespace

bool Function::takes(size_t inputs) const {
  return parameters.back().repeats ? inputs >= parameters.size() : inputs == parameters.size();
}

std::string Function::signature() const {
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters) names.emplace_back(parameter.name);
  return fmt::format("{}({}{})", name, join(names, ", "), parameters.back().repeats ? ", …" : "");
}

const std::vector<Function>& functions() {
  using enum Value::Kind;
  constexpr Function::Parameter items{"LIST", true};
  constexpr Function::Parameter more{.name = "b", .repeats = true};
  // clang-format off
  static const std::vector<Function> table{
      {"explode", {{"E"}, {"depth"}}, number, nullptr, "explode(d6, 3)",
       "Rolls again and adds on the highest result of any roll, at most `depth` more times.", Op::explode},
      {"chance", {{"p"}}, boolean, nullptr, "chance(20%)",
       "True with probability `p`, which is held to the range 0 to 1.", Op::chance},
      {"pick", {{"LIST"}}, none, nullptr, "pick([1, 1, 2])", "One item, all equally likely.", Op::pick},
      {"count", {{"n"}, {"C"}}, number, nullptr, "count(10, d6 >= 4)",
       "How many of `n` separate tries hold.", Op::count},
      {"sum", {{"n"}, {"E"}}, number, nullptr, "sum(3, d6)", "The sum of `n` separate rolls.", Op::sum},
      {"pool", {{"n"}, {"E"}}, list, nullptr, "pool(3, d6)",
       "A list of `n` separate rolls, from high to low.", Op::pool},
      {"draw", {{"DECK"}, {"n"}}, list, nullptr, "draw(DECK, 3)",
       "`n` cards of the full deck, without replacement, from high to low.", Op::draw},
      {"deal", {{"DECK"}, {"n"}}, list, nullptr, "deal(DECK, 3)",
       "`n` cards of the full deck, without replacement, in the order drawn.", Op::deal},

      {"highest", {{"k"}, items}, list, kept<End::high>, "highest(2, pool(3, d6))",
       "The `k` highest items, from high to low, or all of them if there are fewer.", Op::highest},
      {"lowest", {{"k"}, items}, list, kept<End::low>, "lowest(2, pool(3, d6))",
       "The `k` lowest items, from high to low, or all of them if there are fewer.", Op::lowest},
      {"sum", {items}, number, total_of, "sum([1, 2, 3])", "The sum of the items.", Op::total},
      {"len", {items}, number, length_of, "len([1, 2, 3])", "How many items there are.", Op::length},
      {"count", {items, {"value"}}, number, matches_of, "count(pool(5, d6), 6)",
       "How many items equal the value.", Op::matches},
      {"min", {items}, number, extreme<End::low>, "min(pool(3, d6))", "The lowest item.", Op::min},
      {"min", {{"a"}, more}, number, extreme<End::low>, "min(d6, 4)", "The lowest number.", Op::min},
      {"max", {items}, number, extreme<End::high>, "max(pool(3, d6))", "The highest item.", Op::max},
      {"max", {{"a"}, more}, number, extreme<End::high>, "max(d6, 4)", "The highest number.", Op::max},
      {"floor", {{"x"}}, number, rounded_down, "floor(d6 / 2)", "Rounds down."},
      {"ceil", {{"x"}}, number, rounded_up, "ceil(d6 / 2)", "Rounds up."},
      {"round", {{"x"}}, number, rounded, "round(d6 / 3)", "Rounds to the nearest, halves away from zero."},
      {"abs", {{"x"}}, number, magnitude, "abs(d6 - d6)", "The number without its sign."},
      {"mod", {{"a"}, {"b"}}, number, modulo, "mod(d6, 2)", "The remainder, with the sign of `b`."},
      {"clamp", {{"x"}, {"low"}, {"high"}}, number, clamped, "clamp(d6 + 2, 1, 6)",
       "The nearest number to `x` from `low` to `high`."},
      {"has", {{"x"}, {"name"}}, boolean, has_trait, R"(has(["Core"], "core"))",
       "Whether a unit, type or weapon has this ability or keyword, or a list has it."},
      {"rating", {{"x"}, {"name"}}, none, rating_of, R"(rating([], "Tough"))",
       "The first input of that ability, such as the 3 of `Tough(3)`, or else 0."},
      {"shift", {{"TABLE"}, {"key"}, {"n"}}, none, nullptr, "shift(TABLE, 2, -1)",
       "A key for the column `n` places to the right of `key`'s, or left if `n` is negative, stopping at the "
       "ends. In a one-way table it moves down the rows.", Op::shift},
  };
  // clang-format on
  return table;
}

}  // namespace muster::lang

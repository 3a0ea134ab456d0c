#include "odds/pools/operations.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "lang/functions.h"
#include "lang/operations.h"
#include "odds/pools/algebra.h"
#include "odds/pools/lists.h"
#include "odds/semantics.h"

namespace muster::odds::pools {

using lang::Expr;
using lang::Op;
using lang::Value;

namespace {

// Nothing where there is no simpler form than the operation itself.
using Simplified = std::optional<Term>;

Term operate_on_constants(Terms& terms, const Expr& expr, Operands operands) {
  std::vector<Value> values;
  values.reserve(operands.size());
  for (const Term operand : operands) {
    values.push_back(terms.value(operand));
    lang::meter.work += 30 + 2 * work_of(values.back());
  }
  try {
    const Value result = lang::operate(expr, values);
    lang::meter.work += work_of(result);
    return terms.constant(result);
  } catch (const Error&) {
    constexpr uint64_t work_of_a_fault = 10'000;
    lang::meter.work += work_of_a_fault;
    return unset;
  }
}

Term waiting(Terms& terms, const Expr& expr, Operands operands, Sort sort, Bounds bounds = {}) {
  return terms.make(Form::operation, operands, sort, bounds, terms.label_of(expr));
}

// Kept in this form, from which the executor takes the condition.
Term unless(Terms& terms, Term fault, Term value) {
  if (terms.is_constant(fault)) return fault == yes ? unset : value;
  return terms.make(Form::choice, {fault, unset, value}, Sort::unknown);
}

bool is_numeric(Sort sort) { return sort <= Sort::number; }

// A range that ends at a term has a run for each number that it may reach.
Simplified open_range(Terms& terms, Operands operands) {
  constexpr double longest = 400;
  const Term first = operands[0];
  const Bounds last = terms.bounds(operands[1]);
  if (!first.is_whole() || operands[2] != one || last.high - static_cast<double>(first.whole()) > longest)
    return std::nullopt;
  Sequence range{.length = greater_of(terms, minus(terms, operands[1], Term::of(first.whole() - 1)), zero)};
  for (int64_t number = first.whole(); static_cast<double>(number) <= last.high; ++number)
    range.runs.push_back({Term::of(number), plus(terms, at_least(terms, operands[1], number), zero)});
  return list_term(terms, range);
}

Simplified function_of_wholes(Terms& terms, const Expr& expr, Operands operands) {
  const std::string_view name = expr.function->name;
  if (name == "abs") {
    return extreme(terms, Form::greatest, std::array{operands[0], minus(terms, zero, operands[0]), zero});
  }
  if (name == "mod" && operands[1].is_whole() && operands[1].whole() > 0)
    return waiting(terms, expr, operands, Sort::whole, {0, static_cast<double>(operands[1].whole() - 1)});
  if (name != "clamp") return std::nullopt;
  const Term is_empty = compare(terms, Op::greater, operands[1], operands[2]);
  return unless(terms, is_empty, lesser_of(terms, greater_of(terms, operands[0], operands[1]), operands[2]));
}

Simplified on_wholes(Terms& terms, const Expr& expr, Operands operands) {
  if (lang::is_comparison(expr.op)) return compare(terms, expr.op, operands[0], operands[1]);
  switch (expr.op) {
    case Op::add: return plus(terms, operands[0], operands[1]);
    case Op::subtract: return minus(terms, operands[0], operands[1]);
    case Op::multiply: return times(terms, operands[0], operands[1]);
    case Op::negate: return minus(terms, zero, operands[0]);
    case Op::min: return extreme(terms, Form::least, operands);
    case Op::max: return extreme(terms, Form::greatest, operands);
    case Op::range: return open_range(terms, operands);
    case Op::function: return function_of_wholes(terms, expr, operands);
    default: return std::nullopt;
  }
}

// Fractions have no algebra, but it helps to know that these cannot fail, and which give whole numbers.
Simplified on_numbers(Terms& terms, const Expr& expr, Operands operands) {
  if (lang::is_comparison(expr.op)) return waiting(terms, expr, operands, Sort::boolean);
  if (expr.op == Op::add || expr.op == Op::subtract || expr.op == Op::multiply)
    return waiting(terms, expr, operands, Sort::number);
  const Bounds first = terms.bounds(operands[0]);
  if (expr.op == Op::divide && operands[1].is_whole() && operands[1].whole() > 0) {
    const auto divisor = static_cast<double>(operands[1].whole());
    return waiting(terms, expr, operands, Sort::number,
                   {std::floor(first.low / divisor), std::ceil(first.high / divisor)});
  }
  const std::string_view name = expr.op == Op::function ? expr.function->name : "";
  if (name != "floor" && name != "ceil" && name != "round") return std::nullopt;
  return waiting(terms, expr, operands, Sort::whole, first);
}

bool holds_wholes(const Terms& terms, const Sequence& list) {
  return std::ranges::all_of(list.runs,
                             [&](const Repeat& run) { return is_countable(terms.sort(run.value)); });
}

Term total_of(Terms& terms, const Sequence& list) {
  Linear total(terms);
  for (const Repeat& run : list.runs) total.add(times(terms, run.value, run.count));
  return total.sum();
}

// A run that is empty stands in with a value that cannot win.
Simplified best_of(Terms& terms, const Sequence& list, Form form) {
  if (list.runs.empty()) return unset;
  double worst = form == Form::greatest ? Bounds::endless : -Bounds::endless;
  for (const Repeat& run : list.runs) {
    const Bounds bounds = terms.bounds(run.value);
    worst = form == Form::greatest ? std::min(worst, bounds.low) : std::max(worst, bounds.high);
  }
  std::vector<Term> candidates;
  for (const Repeat& run : list.runs) {
    const Term is_there = at_least(terms, run.count, 1);
    if (is_there != yes && std::isinf(worst)) return std::nullopt;
    candidates.push_back(is_there == yes ? run.value
                                         : choice(terms, is_there, plus(terms, run.value, zero),
                                                  Term::of(static_cast<int64_t>(worst))));
  }
  const Term is_empty = equal_to(terms, list.length, 0);
  return unless(terms, is_empty, extreme(terms, form, candidates));
}

Term matches_in(Terms& terms, const Sequence& list, Term value) {
  Linear matches(terms);
  for (const Repeat& run : list.runs)
    matches.add(times(terms, run.count, operate(terms, Op::equal, run.value, value)));
  return matches.sum();
}

Term is_among(Terms& terms, const Sequence& list, Term value) {
  std::vector<Term> matches;
  for (const Repeat& run : list.runs) {
    const Term is_equal = operate(terms, Op::equal, run.value, value);
    if (is_equal != no) matches.push_back(both(terms, is_equal, at_least(terms, run.count, 1)));
  }
  return junction(terms, Form::any, matches);
}

Simplified joined(Terms& terms, Sequence list, Term more) {
  const std::optional<Sequence> tail = sequence_of(terms, more);
  if (!tail) return std::nullopt;
  list.runs.insert(list.runs.end(), tail->runs.begin(), tail->runs.end());
  list.length = plus(terms, list.length, tail->length);
  list.is_shuffled |= tail->is_shuffled;
  return list_term(terms, list);
}

Simplified on_list(Terms& terms, const Expr& expr, Operands operands) {
  const bool list_is_second = expr.op == Op::within || expr.op == Op::highest || expr.op == Op::lowest;
  const std::optional<Sequence> list = sequence_of(terms, operands[list_is_second ? 1 : 0]);
  if (!list) return std::nullopt;
  const Term other = operands[list_is_second ? 0 : operands.size() - 1];
  switch (expr.op) {
    case Op::length: return list->length;
    case Op::add: return joined(terms, *list, other);
    case Op::matches: return matches_in(terms, *list, other);
    case Op::within: return is_among(terms, *list, other);
    case Op::total: return holds_wholes(terms, *list) ? Simplified(total_of(terms, *list)) : std::nullopt;
    case Op::min:
    case Op::max:
      if (operands.size() > 1 || !holds_wholes(terms, *list)) return std::nullopt;
      return best_of(terms, *list, expr.op == Op::max ? Form::greatest : Form::least);
    case Op::highest:
    case Op::lowest: {
      if (terms.sort(other) != Sort::whole) return std::nullopt;
      const std::optional<Sequence> kept = kept_items(terms, *list, expr.op == Op::highest, other);
      if (!kept) return std::nullopt;
      const Term is_negative = compare(terms, Op::less, other, zero);
      return unless(terms, is_negative, list_term(terms, *kept));
    }
    case Op::index: {
      if (terms.sort(other) != Sort::whole || list->is_shuffled) return std::nullopt;
      const Term is_missing = is_outside(terms, other, list->length);
      return unless(terms, is_missing, item_of(terms, *list, other));
    }
    default: return std::nullopt;
  }
}

Simplified on_record(Terms& terms, const Expr& expr, Operands operands) {
  if (expr.op == Op::record) {
    std::vector<Term> fields;
    for (const Value& position : expr.value.items()) fields.push_back(operands[position.small()]);
    return record_term(terms, terms.constant(expr.value), fields);
  }
  if (terms.form(operands[0]) != Form::record || (expr.op != Op::field && expr.op != Op::index))
    return std::nullopt;
  const Operands fields = terms.operands(operands[0]).subspan(1);
  const std::optional<size_t> place = place_of(
      terms, operands[0], expr.op == Op::field ? terms.constant(expr.value) : operands[1], fields.size());
  return place ? Simplified(fields[*place]) : std::nullopt;
}

Simplified simplified(Terms& terms, const Expr& expr, Operands operands) {
  const auto all_are = [&](bool (*is_wanted)(Sort)) {
    return std::ranges::all_of(operands, [&](Term operand) { return is_wanted(terms.sort(operand)); });
  };
  if (expr.op == Op::list) return list_term(terms, operands);
  if (expr.op == Op::invert && terms.sort(operands[0]) == Sort::boolean) return negation(terms, operands[0]);
  if (const Simplified made = on_record(terms, expr, operands)) return made;
  if (!all_are(is_numeric)) return on_list(terms, expr, operands);
  const Simplified made = all_are(is_countable) ? on_wholes(terms, expr, operands) : std::nullopt;
  return made ? made : on_numbers(terms, expr, operands);
}

// Most of what a loop's turn does.
Simplified on_two_wholes(Op op, int64_t a, int64_t b) {
  const auto whole = [](int64_t number) {
    return std::abs(number) <= Term::largest ? Simplified(Term::of(number)) : std::nullopt;
  };
  switch (op) {
    case Op::add: return whole(a + b);
    case Op::subtract: return whole(a - b);
    case Op::multiply: return whole(a * b);
    case Op::min: return whole(std::min(a, b));
    case Op::max: return whole(std::max(a, b));
    case Op::equal: return term_of(a == b);
    case Op::unequal: return term_of(a != b);
    case Op::less: return term_of(a < b);
    case Op::at_most: return term_of(a <= b);
    case Op::greater: return term_of(a > b);
    case Op::at_least: return term_of(a >= b);
    default: return std::nullopt;
  }
}

}  // namespace

Term operate(Terms& terms, const Expr& expr, Operands operands) {
  lang::meter.work += 10;
  if (operands.size() == 2 && operands[0].is_whole() && operands[1].is_whole()) {
    if (const Simplified made = on_two_wholes(expr.op, operands[0].whole(), operands[1].whole()))
      return *made;
  }
  if (std::ranges::find(operands, unset) != operands.end()) return unset;
  if (std::ranges::all_of(operands, [&](Term operand) { return terms.is_constant(operand); }))
    return operate_on_constants(terms, expr, operands);
  if (const Simplified made = simplified(terms, expr, operands)) return *made;
  return waiting(terms, expr, operands,
                 expr.op == Op::equal || expr.op == Op::unequal ? Sort::boolean : Sort::unknown);
}

Term operate(Terms& terms, Op op, Term a, Term b) {
  static const auto operators = [] {
    std::array<Expr, static_cast<size_t>(Op::matches) + 1> all;
    for (size_t i = 0; i < all.size(); ++i) all[i].op = static_cast<Op>(i);
    all.back().function = &*std::ranges::find(lang::functions(), Op::matches, &lang::Function::op);
    return all;
  }();
  return operate(terms, operators.at(static_cast<size_t>(op)), std::array{a, b});
}

}  // namespace muster::odds::pools

#include "odds/pools/lists.h"

#include <algorithm>
#include <functional>
#include <map>

#include "lang/limits.h"
#include "odds/pools/algebra.h"

namespace muster::odds::pools {

using lang::Op;
using lang::Value;

namespace {

constexpr int64_t most_separate_items = 256;

void append_run(std::vector<Repeat>& runs, Repeat run) {
  if (run.count == unset || (run.count.is_whole() && run.count.whole() <= 0)) return;
  if (runs.empty() || runs.back().value != run.value || !runs.back().count.is_whole() ||
      !run.count.is_whole())
    return runs.push_back(run);
  runs.back().count = Term::of(runs.back().count.whole() + run.count.whole());
}

// What a value must keep within, like any other. Where it might not, listing the pools will tell.
Term limited(Terms& terms, const Value& value) {
  if (value.bytes() > lang::most_value_bytes || value.depth() > lang::most_nesting) throw Unsuited();
  lang::meter.work += 100 + value.bytes();
  return terms.constant(value);
}

Term constant_list(Terms& terms, std::span<const Repeat> runs) {
  std::vector<Value> items;
  for (const Repeat& run : runs) {
    if (items.size() + run.count.whole() > lang::most_value_bytes / lang::word_bytes) throw Unsuited();
    items.insert(items.end(), run.count.whole(), terms.value(run.value));
  }
  return limited(terms, Value::list(std::move(items)));
}

// A constant record with the term's names, or `unset` if it is not known to be a record.
Term shape_of(const Terms& terms, Term term) {
  if (terms.form(term) == Form::record) return terms.operands(term)[0];
  return terms.is_constant(term) && terms.value(term).is_record() ? term : unset;
}

// For whole numbers that are not yet known: a run for each that they may be.
std::optional<std::vector<Repeat>> runs_by_size(Terms& terms, const Sequence& sequence) {
  Bounds all{Bounds::endless, -Bounds::endless};
  for (const Repeat& run : sequence.runs) {
    if (terms.sort(run.value) != Sort::whole) return std::nullopt;
    all = {std::min(all.low, terms.bounds(run.value).low), std::max(all.high, terms.bounds(run.value).high)};
  }
  if (all.high - all.low > most_separate_items) return std::nullopt;
  std::vector<Repeat> runs;
  Term above = zero;
  for (auto size = static_cast<int64_t>(all.high); static_cast<double>(size) >= all.low; --size) {
    Linear reaching(terms);
    for (const Repeat& run : sequence.runs)
      reaching.add(times(terms, run.count, at_least(terms, run.value, size)));
    const Term higher = std::exchange(above, reaching.sum());
    runs.push_back({Term::of(size), minus(terms, above, higher)});
  }
  return runs;
}

// From high to low, with one run for each value.
std::optional<std::vector<Repeat>> sorted_runs(Terms& terms, const Sequence& sequence) {
  std::map<Value, Term, std::greater<>> counts;
  for (const Repeat& run : sequence.runs) {
    if (!terms.is_constant(run.value)) return runs_by_size(terms, sequence);
    Term& count = counts.try_emplace(terms.value(run.value), zero).first->second;
    count = plus(terms, count, run.count);
    lang::meter.work += 100;
  }
  std::vector<Repeat> runs;
  runs.reserve(counts.size());
  for (const auto& [value, count] : counts) runs.push_back({terms.constant(value), count});
  return runs;
}

Term merged_wholes(Terms& terms, Term condition, Term a, Term b) {
  if (a.is_whole() && b.is_whole()) return choice(terms, condition, a, b);
  Linear these(terms);
  Linear those(terms);
  const Term shared = these.add(a).shared_with(those.add(b)).sum();
  if (shared != zero) {
    const Term rest_of_a = minus(terms, a, shared);
    return plus(terms, shared, choice(terms, condition, rest_of_a, minus(terms, b, shared)));
  }
  // if x > best { best = x }
  for (const Op op : {Op::greater, Op::at_least}) {
    const Term is_greater = compare(terms, op, a, b);
    if (condition == is_greater) return greater_of(terms, a, b);
    if (condition == negation(terms, is_greater)) return lesser_of(terms, a, b);
  }
  return choice(terms, condition, a, b);
}

// What only one of the lists has comes 0 times in the other.
Term merged_sequences(Terms& terms, Term condition, const Sequence& a, const Sequence& b) {
  Sequence joined{.length = merged(terms, condition, a.length, b.length)};
  size_t shared = 0;
  for (; shared < std::min(a.runs.size(), b.runs.size()) && a.runs[shared].value == b.runs[shared].value;
       ++shared)
    joined.runs.push_back(
        {a.runs[shared].value, merged(terms, condition, a.runs[shared].count, b.runs[shared].count)});
  for (const Repeat& run : std::span(a.runs).subspan(shared))
    joined.runs.push_back({run.value, choice(terms, condition, run.count, zero)});
  for (const Repeat& run : std::span(b.runs).subspan(shared))
    joined.runs.push_back({run.value, choice(terms, condition, zero, run.count)});
  return list_term(terms, joined);
}

}  // namespace

std::optional<Sequence> sequence_of(Terms& terms, Term list) {
  if (terms.sort(list) != Sort::list) return std::nullopt;
  const Operands operands = terms.operands(list);
  Sequence sequence;
  if (terms.form(list) == Form::shuffled) {
    std::optional<Sequence> inner = sequence_of(terms, operands[0]);
    if (inner) inner->is_shuffled = true;
    return inner;
  }
  if (terms.form(list) == Form::list) {
    sequence.length = operands[0];
    for (size_t i = 1; i < operands.size(); i += 2) sequence.runs.push_back({operands[i], operands[i + 1]});
  } else if (terms.is_constant(list)) {
    const Value value = terms.value(list);
    sequence.length = Term::of(std::ssize(value.items()));
    for (const Value& item : value.items()) append_run(sequence.runs, {terms.constant(item), one});
    lang::meter.work += 5 * value.items().size();
  } else {
    return std::nullopt;
  }
  lang::meter.work += 50 + 5 * sequence.runs.size();
  return sequence;
}

Term list_term(Terms& terms, const Sequence& sequence) {
  std::vector<Repeat> runs;
  runs.reserve(sequence.runs.size());
  for (const Repeat& run : sequence.runs) append_run(runs, run);
  const auto is_known = [&](const Repeat& run) {
    return run.count.is_whole() && terms.is_constant(run.value);
  };
  Term list;
  if (std::ranges::all_of(runs, is_known)) {
    list = constant_list(terms, runs);
  } else {
    std::vector<Term> operands{sequence.length};
    operands.reserve(1 + 2 * runs.size());
    for (const Repeat& run : runs) operands.insert(operands.end(), {run.value, run.count});
    list = terms.make(Form::list, operands, Sort::list);
  }
  return sequence.is_shuffled ? terms.make(Form::shuffled, {list}, Sort::list) : list;
}

Term list_term(Terms& terms, Operands items) {
  Sequence sequence{.length = Term::of(std::ssize(items))};
  for (const Term item : items) sequence.runs.push_back({item, one});
  return list_term(terms, sequence);
}

Term record_term(Terms& terms, Term shape, Operands fields) {
  if (std::ranges::all_of(fields, [&](Term field) { return terms.is_constant(field); })) {
    std::vector<Value> values;
    for (const Term field : fields) values.push_back(terms.value(field));
    return limited(terms, Value::record(terms.value(shape).field_names(), std::move(values)));
  }
  std::vector<Term> operands{shape};
  operands.insert(operands.end(), fields.begin(), fields.end());
  return terms.make(Form::record, operands, Sort::other);
}

std::optional<std::vector<Term>> items_of(Terms& terms, Term whole) {
  std::vector<Term> items;
  if (terms.form(whole) == Form::record)
    return std::vector(terms.operands(whole).begin() + 1, terms.operands(whole).end());
  if (shape_of(terms, whole) != unset) {
    const Value record = terms.value(whole);
    for (const Value& field : record.items()) items.push_back(terms.constant(field));
    return items;
  }
  const std::optional<Sequence> sequence = sequence_of(terms, whole);
  if (!sequence || sequence->is_shuffled) return std::nullopt;
  for (const Repeat& run : sequence->runs) {
    if (!run.count.is_whole() || std::ssize(items) + run.count.whole() > most_separate_items)
      return std::nullopt;
    items.insert(items.end(), run.count.whole(), run.value);
  }
  return items;
}

Term with_items(Terms& terms, Term whole, Operands items) {
  const Term shape = shape_of(terms, whole);
  return shape == unset ? list_term(terms, items) : record_term(terms, shape, items);
}

bool are_alike(Terms& terms, Term a, Term b) {
  if (terms.sort(a) == Sort::list && terms.sort(b) == Sort::list) return true;
  if (shape_of(terms, a) == unset || shape_of(terms, b) == unset) return false;
  const lang::FieldNames these = terms.value(shape_of(terms, a)).field_names();
  const lang::FieldNames those = terms.value(shape_of(terms, b)).field_names();
  return *these == *those && these->is_titled == those->is_titled;
}

std::optional<size_t> place_of(Terms& terms, Term whole, Term key, size_t size) {
  const Term shape = shape_of(terms, whole);
  if (shape == unset) {
    const bool is_inside = key.is_whole() && key.whole() >= 1 && static_cast<size_t>(key.whole()) <= size;
    return is_inside ? std::optional<size_t>(key.whole() - 1) : std::nullopt;
  }
  if (!terms.is_constant(key) || !terms.value(key).is_text()) return std::nullopt;
  const Value record = terms.value(shape);
  const Value* field = record.field(terms.value(key).as_text());
  return field != nullptr ? std::optional<size_t>(field - record.items().data()) : std::nullopt;
}

// A run has the sort and bounds of all the values from it on, which item_term() passes to its result.
Term run_term(Terms& terms, Repeat run, Term next, uint32_t label) {
  if (run.count == zero || run.count == unset) return next;
  const Term rest = next == empty_list ? run.value : next;
  const Bounds here = terms.bounds(run.value);
  const Bounds later = terms.bounds(rest);
  return terms.make(Form::run, {run.value, run.count, next},
                    common_sort(terms.sort(run.value), terms.sort(rest)),
                    {std::min(here.low, later.low), std::max(here.high, later.high)}, label);
}

Term chain_of(Terms& terms, std::span<const Repeat> runs) {
  Term chain = empty_list;
  for (size_t i = runs.size(); i-- > 0;) chain = run_term(terms, runs[i], chain, i);
  return chain;
}

Term item_term(Terms& terms, Term position, Term chain) {
  if (position == unset) return unset;
  for (; chain != empty_list; chain = terms.operands(chain)[2]) {
    const Operands run = terms.operands(chain);
    const Bounds place = terms.bounds(position);
    if (run[2] == empty_list || place.high <= terms.bounds(run[1]).low) return run[0];
    if (!run[1].is_whole() || place.low <= static_cast<double>(run[1].whole()))
      return terms.make(Form::item, {position, chain}, terms.sort(chain), terms.bounds(chain));
    position = minus(terms, position, run[1]);
  }
  return unset;
}

Term is_outside(Terms& terms, Term position, Term length) {
  const Term is_before = compare(terms, Op::less, position, one);
  return either(terms, is_before, compare(terms, Op::greater, position, length));
}

// Counts from the end that the walk reaches first, so that the runs which it has passed are forgotten.
Term item_of(Terms& terms, const Sequence& sequence, Term position) {
  const auto is_counted = [](const Repeat& run) { return run.count.is_whole(); };
  if (terms.direction() == Direction::down || !sequence.length.is_whole() ||
      std::ranges::all_of(sequence.runs, is_counted))
    return item_term(terms, position, chain_of(terms, sequence.runs));
  const std::vector<Repeat> reversed(sequence.runs.rbegin(), sequence.runs.rend());
  const Term from_the_end = minus(terms, plus(terms, sequence.length, one), position);
  return item_term(terms, from_the_end, chain_of(terms, reversed));
}

// As in item_of(), the runs are counted in the walk's direction where the length allows.
std::optional<Sequence> kept_items(Terms& terms, const Sequence& sequence, bool highest, Term amount) {
  std::optional<std::vector<Repeat>> runs = sorted_runs(terms, sequence);
  if (!runs) return std::nullopt;
  const bool from_top = sequence.length.is_whole() ? terms.direction() == Direction::down : highest;
  const Term size = lesser_of(terms, amount, sequence.length);
  const Term dropped = minus(terms, sequence.length, size);
  if (!from_top) std::ranges::reverse(*runs);
  Term passed = zero;
  Term kept = zero;
  for (Repeat& run : *runs) {
    passed = &run == &runs->back() && sequence.length.is_whole() ? sequence.length
                                                                 : plus(terms, passed, run.count);
    const Term kept_before =
        std::exchange(kept, from_top == highest ? lesser_of(terms, passed, amount)
                                                : greater_of(terms, minus(terms, passed, dropped), zero));
    run.count = minus(terms, kept, kept_before);
  }
  if (!from_top) std::ranges::reverse(*runs);
  return Sequence{std::move(*runs), size};
}

Term merged(Terms& terms, Term condition, Term a, Term b) {
  if (a == b || terms.is_constant(condition)) return choice(terms, condition, a, b);
  if (terms.sort(a) == Sort::whole && terms.sort(b) == Sort::whole)
    return merged_wholes(terms, condition, a, b);
  if (!are_alike(terms, a, b)) return choice(terms, condition, a, b);
  std::optional<std::vector<Term>> these = items_of(terms, a);
  const std::optional<std::vector<Term>> those = items_of(terms, b);
  if (these && those && these->size() == those->size()) {
    for (size_t i = 0; i < these->size(); ++i)
      (*these)[i] = merged(terms, condition, (*these)[i], (*those)[i]);
    return with_items(terms, a, *these);
  }
  const std::optional<Sequence> first = sequence_of(terms, a);
  const std::optional<Sequence> second = sequence_of(terms, b);
  if (!first || !second || first->is_shuffled || second->is_shuffled) return choice(terms, condition, a, b);
  return merged_sequences(terms, condition, *first, *second);
}

}  // namespace muster::odds::pools

#include "odds/pools/algebra.h"

#include <algorithm>
#include <array>

namespace muster::odds::pools {

using lang::Op;

namespace {

// A constant that should be whole and is not has outgrown the terms.
Term countable(const Terms& terms, Term term) {
  if (term.is_whole() || !terms.is_constant(term)) return term;
  if (term == yes) return one;
  if (term == no || term == unset) return zero;
  throw Unsuited();
}

// Unlike a double's, this product of 0 and an endless bound is 0.
double bound_product(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

Term shifted(Terms& terms, Term term, int64_t amount) {
  term = countable(terms, term);
  if (term.is_whole()) return Term::of(term.whole() + amount);
  if (terms.form(term) == Form::shifted) {
    amount += terms.operands(term)[1].whole();
    term = terms.operands(term)[0];
  }
  if (terms.sort(term) != Sort::whole) term = Linear(terms).add(term).sum();
  if (amount == 0) return term;
  const Bounds bounds = terms.bounds(term);
  const auto more = static_cast<double>(amount);
  return terms.make(Form::shifted, {term, Term::of(amount)}, Sort::whole,
                    {bounds.low + more, bounds.high + more});
}

// For a term that is no sum, or one whose first coefficient is positive.
Term reaches(Terms& terms, Term term, int64_t least) {
  const Bounds bounds = terms.bounds(term);
  if (bounds.low >= static_cast<double>(least)) return yes;
  if (bounds.high < static_cast<double>(least)) return no;
  if (terms.sort(term) == Sort::boolean) return term;
  const Form form = terms.form(term);
  if (form != Form::greatest && form != Form::least)
    return terms.make(Form::at_least, {term, Term::of(least)}, Sort::boolean);
  std::vector<Term> each;
  for (const Term operand : terms.operands(term)) each.push_back(at_least(terms, operand, least));
  return junction(terms, form == Form::greatest ? Form::any : Form::all, each);
}

Term hits(Terms& terms, Term term, int64_t wanted) {
  const Bounds bounds = terms.bounds(term);
  const auto target = static_cast<double>(wanted);
  if (target < bounds.low || target > bounds.high) return no;
  if (target == bounds.high) return reaches(terms, term, wanted);
  if (target == bounds.low) return negation(terms, reaches(terms, term, wanted + 1));
  return terms.make(Form::equal_to, {term, Term::of(wanted)}, Sort::boolean);
}

bool is_linear(Form form) { return form == Form::sum || form == Form::shifted; }

void sort_uniquely(std::vector<Term>& operands) {
  std::ranges::sort(operands);
  operands.erase(std::unique(operands.begin(), operands.end()), operands.end());
}

}  // namespace

Linear& Linear::add(Term term, int64_t factor) {
  term = countable(terms_, term);
  if (term.is_whole()) {
    constant_ = Term::of(constant_ + factor * term.whole()).whole();
    return *this;
  }
  const Operands operands = terms_.operands(term);
  if (terms_.form(term) == Form::shifted) return add(operands[1], factor).add(operands[0], factor);
  if (parts_.empty()) parts_.reserve(std::max<size_t>(8, operands.size()));
  if (terms_.form(term) != Form::sum) {
    parts_.emplace_back(term, factor);
    return *this;
  }
  for (size_t i = 0; i < operands.size(); i += 2)
    parts_.emplace_back(operands[i], Term::of(factor * operands[i + 1].whole()).whole());
  return *this;
}

void Linear::collect() {
  lang::meter.work += 20 + 10 * parts_.size();
  if (!std::ranges::is_sorted(parts_)) std::ranges::sort(parts_);
  size_t kept = 0;
  for (const auto& part : parts_) {
    if (kept > 0 && parts_[kept - 1].first == part.first) {
      parts_[kept - 1].second += part.second;
    } else {
      parts_[kept++] = part;
    }
    if (parts_[kept - 1].second == 0) --kept;
  }
  parts_.resize(kept);
}

void Linear::negate() {
  constant_ = -constant_;
  for (auto& part : parts_) part.second = -part.second;
}

// The variables of one pool come together, and add up to no more than its size.
Bounds Linear::bounds() const {
  Bounds all{0, 0};
  Term pool = unset;
  double of_pool = 0;
  double one_by_one = 0;
  double largest_factor = 0;
  for (const auto& [term, factor] : parts_) {
    const Bounds each = terms_.bounds(term);
    const auto by = static_cast<double>(factor);
    double most = by * (factor > 0 ? each.high : each.low);
    if (factor > 0 && terms_.form(term) == Form::variable) {
      const Operands about = terms_.operands(term);
      if (std::exchange(pool, about[0]) != about[0]) of_pool = one_by_one = largest_factor = 0;
      largest_factor = std::max(largest_factor, by);
      one_by_one += most;
      most = std::min(one_by_one, largest_factor * static_cast<double>(about[1].whole())) - of_pool;
      of_pool += most;
    }
    all.low += by * (factor > 0 ? each.low : each.high);
    all.high += most;
  }
  return all;
}

Term Linear::multiples() {
  if (parts_.empty()) return zero;
  if (parts_.size() == 1 && parts_[0].second == 1 && terms_.sort(parts_[0].first) == Sort::whole)
    return parts_[0].first;
  std::vector<Term> operands;
  operands.reserve(2 * parts_.size());
  for (const auto& [term, factor] : parts_) operands.insert(operands.end(), {term, Term::of(factor)});
  return terms_.make(Form::sum, operands, Sort::whole, bounds());
}

Term Linear::sum() {
  collect();
  return shifted(terms_, multiples(), constant_);
}

Term Linear::is_natural() {
  collect();
  const Bounds range = bounds();
  if (range.low >= static_cast<double>(-constant_)) return yes;
  if (range.high < static_cast<double>(-constant_)) return no;
  if (parts_[0].second < 0) {
    negate();
    --constant_;
    return negation(terms_, is_natural());
  }
  if (parts_.size() > 1) return reaches(terms_, multiples(), -constant_);
  const auto [term, factor] = parts_[0];
  return reaches(terms_, term, -constant_ / factor + (-constant_ % factor > 0 ? 1 : 0));
}

Term Linear::is_zero() {
  collect();
  if (parts_.empty()) return term_of(constant_ == 0);
  const Bounds range = bounds();
  if (range.low > static_cast<double>(-constant_) || range.high < static_cast<double>(-constant_)) return no;
  if (parts_[0].second < 0) negate();
  if (parts_.size() > 1) return hits(terms_, multiples(), -constant_);
  const auto [term, factor] = parts_[0];
  return constant_ % factor == 0 ? hits(terms_, term, -constant_ / factor) : no;
}

Linear Linear::shared_with(Linear& other) {
  collect();
  other.collect();
  Linear shared(terms_);
  std::ranges::set_intersection(parts_, other.parts_, std::back_inserter(shared.parts_));
  return shared;
}

Term plus(Terms& terms, Term a, Term b) {
  if (b.is_whole()) return shifted(terms, a, b.whole());
  if (a.is_whole()) return shifted(terms, b, a.whole());
  return Linear(terms).add(a).add(b).sum();
}

Term minus(Terms& terms, Term a, Term b) {
  return b.is_whole() ? shifted(terms, a, -b.whole()) : Linear(terms).add(a).add(b, -1).sum();
}

Term times(Terms& terms, Term a, Term b) {
  a = countable(terms, a);
  b = countable(terms, b);
  if (a == zero || b == zero) return zero;
  if (b.is_whole()) return Linear(terms).add(a, b.whole()).sum();
  if (a.is_whole()) return Linear(terms).add(b, a.whole()).sum();
  const Bounds x = terms.bounds(a);
  const Bounds y = terms.bounds(b);
  const auto [low, high] = std::minmax({bound_product(x.low, y.low), bound_product(x.low, y.high),
                                        bound_product(x.high, y.low), bound_product(x.high, y.high)});
  return terms.make(Form::product, {std::min(a, b), std::max(a, b)}, Sort::whole, {low, high});
}

Term extreme(Terms& terms, Form form, Operands operands) {
  std::vector<Term> all;
  all.reserve(operands.size() + 4);
  for (const Term operand : operands) {
    const Operands inner = terms.form(operand) == form ? terms.operands(operand) : Operands(&operand, 1);
    for (const Term term : inner) all.push_back(countable(terms, term));
  }
  lang::meter.work += 20 + 15 * all.size();
  sort_uniquely(all);
  // As they would be if the greatest were wanted.
  const auto bounds_of = [&](Term term) {
    const Bounds bounds = terms.bounds(term);
    return form == Form::greatest ? bounds : Bounds{-bounds.high, -bounds.low};
  };
  const Term surest = *std::ranges::max_element(
      all, {}, [&](Term term) { return std::pair(bounds_of(term).low, bounds_of(term).high); });
  Bounds range = bounds_of(surest);
  std::erase_if(all, [&](Term term) { return term != surest && bounds_of(term).high <= range.low; });
  if (all.size() == 1) return shifted(terms, surest, 0);
  for (const Term term : all) range.high = std::max(range.high, bounds_of(term).high);
  return terms.make(form, all, Sort::whole, form == Form::greatest ? range : Bounds{-range.high, -range.low});
}

Term greater_of(Terms& terms, Term a, Term b) {
  if (a.is_whole() && b.is_whole()) return Term::of(std::max(a.whole(), b.whole()));
  return extreme(terms, Form::greatest, std::array{a, b});
}

Term lesser_of(Terms& terms, Term a, Term b) {
  if (a.is_whole() && b.is_whole()) return Term::of(std::min(a.whole(), b.whole()));
  return extreme(terms, Form::least, std::array{a, b});
}

Term at_least(Terms& terms, Term term, int64_t least) {
  term = countable(terms, term);
  const Bounds bounds = terms.bounds(term);
  if (bounds.low >= static_cast<double>(least)) return yes;
  if (bounds.high < static_cast<double>(least)) return no;
  const Operands factors = terms.operands(term);
  if (terms.form(term) == Form::product && least == 1 && terms.bounds(factors[0]).low >= 0 &&
      terms.bounds(factors[1]).low >= 0)
    return junction(terms, Form::all,
                    std::array{at_least(terms, factors[0], 1), at_least(terms, factors[1], 1)});
  if (!is_linear(terms.form(term))) return reaches(terms, term, least);
  return Linear(terms).add(term).add(Term::of(-least)).is_natural();
}

Term equal_to(Terms& terms, Term term, int64_t wanted) {
  term = countable(terms, term);
  if (!is_linear(terms.form(term))) return hits(terms, term, wanted);
  return Linear(terms).add(term).add(Term::of(-wanted)).is_zero();
}

Term compare(Terms& terms, Op op, Term a, Term b) {
  Linear difference(terms);
  difference.add(a).add(b, -1);
  if (op == Op::greater || op == Op::at_most) difference.add(one, -1);
  const Term holds = op == Op::equal || op == Op::unequal ? difference.is_zero() : difference.is_natural();
  return op == Op::equal || op == Op::greater || op == Op::at_least ? holds : negation(terms, holds);
}

Term test(Terms& terms, Form form, Term term) {
  const Sort sort = terms.sort(term);
  if (form == Form::is_true && sort == Sort::boolean) return term;
  if (terms.is_constant(term)) {
    return term_of(form == Form::is_known || (form == Form::is_unset && term == unset) ||
                   (form == Form::is_boolean && sort == Sort::boolean));
  }
  if (form == Form::is_unset && sort != Sort::unknown) return no;
  if (form == Form::is_boolean && sort < Sort::other) return term_of(sort == Sort::boolean);
  if (form == Form::is_unset && terms.form(term) == Form::choice) {
    const Operands parts = terms.operands(term);
    if (terms.sort(parts[1]) != Sort::unknown || parts[1] == unset)
      return choice(terms, parts[0], term_of(parts[1] == unset), test(terms, form, parts[2]));
  }
  return terms.make(form, {term}, Sort::boolean);
}

Term negation(Terms& terms, Term condition) {
  if (terms.is_constant(condition)) return term_of(condition != yes);
  if (terms.form(condition) == Form::negation) return terms.operands(condition)[0];
  return terms.make(Form::negation, {test(terms, Form::is_true, condition)}, Sort::boolean);
}

Term junction(Terms& terms, Form form, Operands operands) {
  const bool decisive = form == Form::any;
  std::vector<Term> open;
  for (const Term operand : operands) {
    if (terms.is_constant(operand)) {
      if ((operand == yes) == decisive) return term_of(decisive);
      continue;
    }
    if (open.empty()) open.reserve(operands.size() + 4);
    const Operands inner = terms.form(operand) == form ? terms.operands(operand) : Operands(&operand, 1);
    for (const Term term : inner) open.push_back(test(terms, Form::is_true, term));
  }
  lang::meter.work += 10 + 10 * open.size();
  sort_uniquely(open);
  if (open.size() < 2) return open.empty() ? term_of(!decisive) : open[0];
  return terms.make(form, open, Sort::boolean);
}

Term both(Terms& terms, Term a, Term b) {
  return a == yes && terms.sort(b) == Sort::boolean ? b : junction(terms, Form::all, std::array{a, b});
}

Term either(Terms& terms, Term a, Term b) {
  return b == no && terms.sort(a) == Sort::boolean ? a : junction(terms, Form::any, std::array{a, b});
}

Sort common_sort(Sort a, Sort b) {
  if (a == b) return a;
  if (a == Sort::unknown || b == Sort::unknown) return Sort::unknown;
  return std::minmax(a, b) == std::minmax(Sort::whole, Sort::number) ? Sort::number : Sort::other;
}

Term choice(Terms& terms, Term condition, Term a, Term b) {
  if (terms.is_constant(condition)) return condition == yes ? a : b;
  if (a == b) return a;
  if (a.is_whole() && b.is_whole()) return Linear(terms).add(condition, a.whole() - b.whole()).add(b).sum();
  if (terms.form(condition) == Form::negation) return choice(terms, terms.operands(condition)[0], b, a);
  const Sort sort = common_sort(terms.sort(a), terms.sort(b));
  if (sort == Sort::boolean) {
    if (a == yes) return either(terms, condition, b);
    if (a == no) return both(terms, negation(terms, condition), b);
    if (b == yes) return either(terms, negation(terms, condition), a);
    if (b == no) return both(terms, condition, a);
  }
  const Bounds x = terms.bounds(a);
  const Bounds y = terms.bounds(b);
  return terms.make(Form::choice, {condition, a, b}, sort,
                    {std::min(x.low, y.low), std::max(x.high, y.high)});
}

}  // namespace muster::odds::pools

#include "odds/pools/closed_form.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "odds/pools/algebra.h"
#include "odds/pools/lists.h"
#include "odds/pools/operations.h"

namespace muster::odds::pools {

ClosedForm::ClosedForm(Terms& terms, Term value, Start start, unsigned level, uint32_t& holes)
    : terms_(terms),
      level_(level),
      is_list_sum_(start == Start::summand && terms.sort(value) == Sort::list),
      hole_(hole_for(value, start, holes)),
      value_(value) {}

Term ClosedForm::hole_for(Term value, Start start, uint32_t& holes) {
  if (start == Start::as_is) return value;
  if (is_list_sum_) {
    const Term length = terms_.hole(level_, holes++, Sort::whole);
    return list_term(terms_, Sequence{{{terms_.hole(level_, holes++, Sort::other), length}}, length});
  }
  std::optional<std::vector<Term>> items = start == Start::by_item ? items_of(terms_, value) : std::nullopt;
  if (items) {
    for (Term& item : *items) item = hole_for(item, start, holes);
    return with_items(terms_, value, *items);
  }
  return terms_.hole(level_, holes++, start == Start::unknown ? Sort::unknown : terms_.sort(value));
}

bool ClosedForm::fits(Term hole, Term after) const {
  if (hole == after) return true;
  if (is_list_sum_ || terms_.form(hole) == Form::hole)
    return common_sort(terms_.sort(hole), terms_.sort(after)) == terms_.sort(hole);
  const std::optional<std::vector<Term>> holes = items_of(terms_, hole);
  const std::optional<std::vector<Term>> items = items_of(terms_, after);
  return holes && items && are_alike(terms_, hole, after) &&
         std::ranges::equal(*holes, *items, [&](Term a, Term b) { return fits(a, b); });
}

void ClosedForm::advance(Term after, Term count) {
  if (value_) value_ = closed(*value_, hole_, after, count);
}

std::optional<Term> ClosedForm::closed(Term before, Term hole, Term after, Term count) {
  if (after == hole) return before;
  if (is_list_sum_) return appended(before, after, count);
  if (terms_.form(hole) != Form::hole) return item_by_item(before, hole, after, count);
  const Term happens = at_least(terms_, count, 1);
  if (is_free(after)) {
    follow(after == yes ? Rule::any : after == no ? Rule::all : Rule::mixed);
    return merged(terms_, happens, after, before);
  }
  if (terms_.sort(hole) == Sort::whole && is_free(minus(terms_, after, hole))) {
    follow(Rule::sum);
    return plus(terms_, before, times(terms_, count, minus(terms_, after, hole)));
  }
  return terms_.form(after) == Form::choice ? conditional(before, hole, after, count)
                                            : absorbed(before, hole, after, happens);
}

// A condition that does not depend on the turns lets all of them happen, or none.
std::optional<Term> ClosedForm::conditional(Term before, Term hole, Term after, Term count) {
  const Operands parts = terms_.operands(after);
  std::vector<Term> fixed;
  std::vector<Term> changing;
  for (const Term part : terms_.form(parts[0]) == Form::all ? terms_.operands(parts[0]) : parts.first(1))
    (is_free(part) ? fixed : changing).push_back(part);
  if (fixed.empty()) return std::nullopt;
  const Term holds = junction(terms_, Form::all, fixed);
  const Term if_it_holds = merged(terms_, junction(terms_, Form::all, changing), parts[1], parts[2]);
  const std::optional<Term> so_far = closed(before, hole, if_it_holds, times(terms_, count, holds));
  if (!so_far) return std::nullopt;
  return closed(*so_far, hole, parts[2], times(terms_, count, negation(terms_, holds)));
}

// For max, min, `and` and `or` of the name and something that does not depend on the turns.
std::optional<Term> ClosedForm::absorbed(Term before, Term hole, Term after, Term happens) {
  const Form form = terms_.form(after);
  if (form < Form::greatest || form > Form::any) return std::nullopt;
  std::vector<Term> others(terms_.operands(after).begin(), terms_.operands(after).end());
  if (std::erase(others, hole) == 0 ||
      !std::ranges::all_of(others, [&](Term other) { return is_free(other); }))
    return std::nullopt;
  if (form == Form::all || form == Form::any) {
    follow(form == Form::all ? Rule::all : Rule::any);
    const Term other = choice(terms_, happens, junction(terms_, form, others), term_of(form == Form::all));
    return junction(terms_, form, std::array{before, other});
  }
  follow(form == Form::greatest ? Rule::greatest : Rule::least);
  const Term other = extreme(terms_, form, others);
  const double harmless = form == Form::greatest ? terms_.bounds(before).low : terms_.bounds(before).high;
  if (std::isinf(harmless))
    return choice(terms_, happens, extreme(terms_, form, std::array{before, other}), before);
  return extreme(
      terms_, form,
      std::array{before, choice(terms_, happens, other, Term::of(static_cast<int64_t>(harmless)))});
}

std::optional<Term> ClosedForm::appended(Term before, Term after, Term count) {
  const std::optional<Sequence> list = sequence_of(terms_, after);
  const Operands start = terms_.operands(hole_);
  if (!list || list->is_shuffled || list->runs.size() != 2 || list->runs[0] != Repeat{start[1], start[2]})
    return std::nullopt;
  const Repeat more{list->runs[1].value, times(terms_, count, list->runs[1].count)};
  if (!is_free(more.value) || !is_free(more.count) || !sequence_of(terms_, before)) return std::nullopt;
  follow(Rule::append);
  return operate(terms_, lang::Op::add, before, list_term(terms_, Sequence{{more}, more.count}));
}

std::optional<Term> ClosedForm::item_by_item(Term before, Term hole, Term after, Term count) {
  std::optional<std::vector<Term>> items = items_of(terms_, before);
  const std::optional<std::vector<Term>> holes = items_of(terms_, hole);
  const std::optional<std::vector<Term>> afters = items_of(terms_, after);
  if (!items || !holes || !afters) return std::nullopt;
  for (size_t i = 0; i < items->size(); ++i) {
    const std::optional<Term> item = closed((*items)[i], (*holes)[i], (*afters)[i], count);
    if (!item) return std::nullopt;
    (*items)[i] = *item;
  }
  return with_items(terms_, before, *items);
}

}  // namespace muster::odds::pools

#include "odds/pools/substitution.h"

#include <algorithm>

namespace muster::odds::pools {

void Substitution::start(Term target, Term value) {
  target_ = target;
  rank_ = terms_.form(target) == Form::variable ? terms_.first_rank(target) : Terms::no_rank;
  if (rank_ != Terms::no_rank) pool_ = terms_.operands(target)[0].whole();
  known_.resize(terms_.size());
  known_[target.index()] = {++round_, value};
}

Term Substitution::changed(Term term) {
  lang::meter.work += 5;
  Known& known = known_[term.index()];
  if (known.round != round_) known = {round_, rebuilt(term)};
  return known.result;
}

Term Substitution::rebuilt(Term term) {
  const Operands old = terms_.operands(term);
  if (terms_.form(term) == Form::choice) {
    const Term condition = (*this)(old[0]);
    if (terms_.is_constant(condition)) return (*this)(old[condition == yes ? 1 : 2]);
  }
  lang::meter.work += 20 + 4 * old.size();
  const size_t first = operands_.size();
  for (const Term operand : old) {
    const Term replacement = (*this)(operand);
    operands_.push_back(replacement);
  }
  const Operands now = Operands(operands_).subspan(first);
  const Term result = std::ranges::equal(now, old) ? term : executor_.remade(term, now);
  operands_.resize(first);
  return result;
}

}  // namespace muster::odds::pools

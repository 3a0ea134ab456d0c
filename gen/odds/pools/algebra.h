// Whole numbers and conditions as terms. Each function gives the simplest form that it knows, and settles
// whatever the bounds of its operands settle.
//
// A term on a path that is not taken may be `unset`. It counts as 0 or false here, and a choice discards it.
#pragma once

#include <utility>
#include <vector>

#include "odds/pools/terms.h"

namespace muster::odds::pools {

// Booleans count as 1 and 0.
inline bool is_countable(Sort sort) { return sort == Sort::whole || sort == Sort::boolean; }

// A constant plus some multiples of terms.
class Linear {
 public:
  explicit Linear(Terms& terms) : terms_(terms) {}

  Linear& add(Term term, int64_t factor = 1);
  Term sum();
  // Whether it is at least 0, and whether it is 0.
  Term is_natural();
  Term is_zero();
  // The multiples that both have.
  Linear shared_with(Linear& other);

 private:
  void collect();
  void negate();
  Term multiples();
  Bounds bounds() const;

  Terms& terms_;
  int64_t constant_ = 0;
  std::vector<std::pair<Term, int64_t>> parts_;
};

Term plus(Terms& terms, Term a, Term b);
Term minus(Terms& terms, Term a, Term b);
Term times(Terms& terms, Term a, Term b);
// `form` is greatest or least.
Term extreme(Terms& terms, Form form, Operands operands);
Term greater_of(Terms& terms, Term a, Term b);
Term lesser_of(Terms& terms, Term a, Term b);

Term at_least(Terms& terms, Term term, int64_t least);
Term equal_to(Terms& terms, Term term, int64_t wanted);
Term compare(Terms& terms, lang::Op op, Term a, Term b);

// Whether a term of any sort is true, is unset, is a boolean or is a constant, by `form`.
Term test(Terms& terms, Form form, Term term);
Term negation(Terms& terms, Term condition);
// `form` is all or any.
Term junction(Terms& terms, Form form, Operands operands);
Term both(Terms& terms, Term a, Term b);
Term either(Terms& terms, Term a, Term b);
Term choice(Terms& terms, Term condition, Term a, Term b);
// What is sure of a term that is one of these two.
Sort common_sort(Sort a, Sort b);

}  // namespace muster::odds::pools

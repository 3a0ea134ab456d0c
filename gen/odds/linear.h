// Exact solutions of the equations of a loop whose states lead back to each other, by Dixon's p-adic lifting.
#pragma once

#include <vector>

#include "base/exact.h"
#include "odds/modular.h"

namespace muster::odds {

struct Term {
  uint32_t unknown = 0;
  Integer factor;
};
using LinearForm = std::vector<Term>;

struct Fractions {
  std::vector<Integer> numerators;
  Integer denominator = 1;
};

class LinearSystem {
 public:
  // The matrix must be invertible, with no positive entry off its diagonal and no column whose sum is
  // negative. No minor of such a matrix exceeds the product of its diagonal, which says how many digits
  // of the answer are enough. An unknown appears once in a row.
  LinearSystem(std::vector<LinearForm> rows, Budget& budget, const Span& place);

  // The values that the `wanted` forms take at the solution. The unknowns themselves are never written out.
  Fractions solve(std::vector<Integer> right, const std::vector<LinearForm>& wanted) const;

 private:
  class Lifting;

  std::vector<LinearForm> rows_;
  size_t determinant_bits_ = 0;
  ModularFactors factors_;
  Budget& budget_;
  const Span& place_;
};

}  // namespace muster::odds

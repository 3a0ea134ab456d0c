// Comparisons that are probably slips: "hit" for a table's "Hit", or 20d6 >= 4 for a count of successes.
#pragma once

#include "lang/library.h"

namespace muster::view {

class ComparisonChecker {
 public:
  // Reports each comparison with a text that its other side can never give, and each of a large sum with one
  // die's face.
  void check(const lang::Program& program, const lang::Library& library, Diagnostics& diagnostics);

 private:
  // Of expressions and cells to look at. The check is only advice, so a huge kit goes without the rest of it.
  int64_t allowance_ = 3'000'000;
};

}  // namespace muster::view

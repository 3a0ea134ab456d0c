// Text that is meant to be one of a table's or deck's results, and is not: "hit" for "Hit".
#pragma once

#include "lang/library.h"

namespace muster::check {

class MatchChecker {
 public:
  // Reports each comparison with a text that its other side can never give.
  void check(const lang::Program& program, const lang::Library& library, Diagnostics& diagnostics);

 private:
  // Of expressions and cells to look at. The check is only advice, so a huge kit goes without the rest of it.
  int64_t allowance_ = 3'000'000;
};

// Reports results that the table's `order` leaves out, since their rows cannot be compared.
void check_order(const lang::Table& table, Diagnostics& diagnostics);

}  // namespace muster::check

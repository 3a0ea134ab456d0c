// Words that are meant to match others in the kit, and do not: "hit" for a table's "Hit".
#pragma once

#include "game/game.h"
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
// Reports a group of one modifier whose name is nearly another group's.
void check_groups(const lang::ModifierSet& set, Diagnostics& diagnostics);
// Reports a unit's stat whose name is nearly that of one under [stats] which the unit lacks.
void check_stat_names(const game::Game& whole, Diagnostics& diagnostics);

}  // namespace muster::check

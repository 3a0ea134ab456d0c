// What some steps can come to, through every procedure and table that they use.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "lang/items.h"

namespace muster::odds {

struct Summary {
  std::set<std::string> tallies;
  bool has_given = false;
  bool has_default_explosion = false;
  // The orders that could apply to the result, likeliest first.
  std::vector<const std::vector<lang::Value>*> orders;
};

Summary summarise(const lang::Routine& routine, const lang::Items& items);

}  // namespace muster::odds

// The checks of tables, procedures and modifiers.
#pragma once

#include "check/sweep.h"
#include "view/view.h"

namespace muster::check {

// What those checks learnt, for the checks of rows that nothing reaches.
struct MechanicsReport {
  std::map<std::string, Sweep::Extent> sweeps;
  std::map<std::string, std::vector<bool>> rows_swept;  // of each table whose keys are sound
  std::set<std::string, std::less<>> tables_with_gaps;
};

// Keys, orders, sweeps, and the modifiers that the sweeps show to be idle.
MechanicsReport check_mechanics(view::View& umpire);

// For each item, the other procedures and tables that name it.
using Users = std::map<std::string, std::set<std::string>>;
Users users_in(const lang::Library& library);
// "'fire' or 'melee'"
std::string quoted_names(const std::set<std::string>& names);

}  // namespace muster::check

// Rows of tables that no roll reaches.
#pragma once

#include "check/mechanics.h"

namespace muster::check {

// Tables that procedures call, judged by the sweeps. `findings` has those so far, and takes the new ones.
void check_called_tables(const view::Projection& umpire, const MechanicsReport& report,
                         Diagnostics& findings);
// The others, once every aid is made: one of those may read such a table with a modifier.
void check_uncalled_tables(view::Projection& umpire, const MechanicsReport& report, const view::Usage& usage,
                           Diagnostics& findings);

}  // namespace muster::check

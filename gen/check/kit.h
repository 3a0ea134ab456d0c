// The checks of a kit, in the order in which to call them. Odds tables and prose are checked by the aids that
// are made from them, which come between the examples and the conclusion.
#pragma once

#include "check/acceptance.h"
#include "check/mechanics.h"

namespace muster::check {

// Totals, maps, names of stats, and rows that the sweeps never reached. `findings` has those so far.
void check_whole(const view::Projection& umpire, const MechanicsReport& report, Diagnostics& findings);
// Items that the audience sees and that give away others which it does not.
void check_leaks(view::Projection& audience, Diagnostics& findings);
// Those that belong in the audience's own files.
void check_examples(view::View& view);

// Adds what nothing uses, drops findings that only repeat another, and applies each `accept`.
Diagnostics conclude(view::Projection& umpire, const MechanicsReport& report, const view::Usage& usage,
                     Diagnostics findings, Coverage coverage);

}  // namespace muster::check

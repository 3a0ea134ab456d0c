// Army lists and rosters.
#pragma once

#include "aids/forces.h"

namespace muster::aids {

// Each unit type of the faction, with its options.
doc::Blocks army_list(Composer& composer, const game::Faction& faction);
// Its points and limits, then a line for each unit.
doc::Blocks roster_summary(Composer& composer, const game::Roster& roster);
// An imported roster's own options, then its units and the rules that they share, to be set in two columns.
doc::Blocks imported_pages(Composer& composer, const game::Roster& roster, const Units& units);
// "710 of 750 pts · Core 3 (2+)"
doc::Paragraph roster_standing(Composer& composer, const game::Roster& roster);
// Under a heading, in two columns: the abilities that these units have. Nothing if they have none.
doc::Blocks glossary_for(Composer& composer, const Units& units);

}  // namespace muster::aids

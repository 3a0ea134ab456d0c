// What an army builder's roster says, as text and tables. Length, and not a profile's kind, decides which.
#pragma once

#include "aids/forces.h"

namespace muster::aids {

// Its choices and tables, the rules that are its alone, and the names of the others.
doc::Blocks imported_blocks(Composer& composer, const game::Imported& imported, const Span& span);
// Those others, for these units and their army, each once and in the order of the alphabet.
doc::Blocks shared_rules(Composer& composer, const Units& units, const game::Imported* army,
                         const Span& span);

}  // namespace muster::aids

#pragma once

#include "doc/blocks.h"
#include "game/game.h"

namespace muster::aids {

// Takes Muster's numbers off a book's headings, if the kit wants none or the headings carry their own. Those
// then stand where Muster's would.
void settle_numbering(doc::Blocks& content, std::optional<game::Kit::Numbering> asked);

}  // namespace muster::aids

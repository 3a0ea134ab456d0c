#pragma once

#include "view/view.h"

namespace muster::aids {

// The tables, modifiers and formulas that belong in the viewer's own files, in the order written.
std::vector<const game::Item*> own_mechanics(const view::View& view);

}  // namespace muster::aids

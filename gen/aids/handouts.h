#pragma once

#include "aids/composer.h"

namespace muster::aids {

// A scenario within another document, with its parts under small headings.
doc::Blocks scenario_blocks(Composer& composer, const game::Scenario& scenario);

}  // namespace muster::aids

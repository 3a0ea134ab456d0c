// The terrain effects chart: what {{ show terrain }} gives.
#pragma once

#include "aids/composer.h"

namespace muster::aids {

// A row for each of the kit's terrains, with its swatch, stats and effect. Nothing if there are none.
doc::Blocks terrain_chart(Composer& composer, const Span& span);

}  // namespace muster::aids

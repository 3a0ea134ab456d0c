// Counters as small pictures, beside the rules that use them.
#pragma once

#include "aids/pieces.h"

namespace muster::aids {

// As cut, and no taller than `height`.
doc::Text piece_picture(const Composer& composer, const std::optional<CounterFace>& face, Length height);

}  // namespace muster::aids

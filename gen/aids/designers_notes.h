#pragma once

#include "aids/composer.h"

namespace muster::aids {

// The viewer's own rulings, inventions and accepted findings. A finding prints as the author's reason alone:
// its message may rest on secrets.
doc::Blocks designers_notes(Composer& composer);

}  // namespace muster::aids

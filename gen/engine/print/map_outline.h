// A map by itself, for an editor.
#pragma once

#include "engine/outline.h"
#include "engine/print/design.h"

namespace muster::engine {

MapOutline map_outline(view::View& view, const game::Map& map, const Design& design);

}  // namespace muster::engine

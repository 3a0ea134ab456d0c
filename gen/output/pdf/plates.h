// Draws items in a press's inks. Blending screen colours and converting the result would give other inks
// than the same colours have as vectors or in an opaque picture, and the join would show.
#pragma once

#include "base/memo.h"
#include "output/pdf/inks.h"

namespace muster::output {

// A bitmap as two, whose red, green and blue say how little there is of cyan, magenta and yellow, and of
// black.
using Plates = std::array<page::Image, 2>;

// Four bytes of ink to a pixel, on bare paper. The rest is as for rasterise().
std::string rasterise_inks(const page::Items& items, const page::Transform& to_pixels, int width, int height,
                           const Inks& inks, WeakMemo<page::Image, Plates>& known);

}  // namespace muster::output

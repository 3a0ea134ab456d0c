// The geometry of square, round and hexagonal pieces.
#pragma once

#include "base/piece_shape.h"
#include "page/path.h"

namespace muster::page {

// The box around a regular piece that is so far across, between its flats.
Size size_of(PieceShape shape, Length across);
// It fills the box. Only a square's corners can be rounded.
Path outline_of(PieceShape shape, const Rect& box, Length corner_radius = {});
// The box whose outline lies that far outside this one's.
Rect grown(PieceShape shape, const Rect& box, Length by);
// The largest box for a square design that stays within the outline.
Rect square_within(PieceShape shape, const Rect& box);

}  // namespace muster::page

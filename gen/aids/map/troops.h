// Units and counters on a map.
#pragma once

#include "aids/map/canvas.h"

namespace muster::aids {

// All of the sketch's. Those in a hex are stacked, and those in a zone are spread over it.
void draw_troops(Canvas& canvas);
// Its military symbol, in a frame that tells its side. Gives the room that it takes.
Rect draw_unit_symbol(Canvas& canvas, const Sketch::Feature& unit, const Rect& box);
// Its longer side is `across`.
void draw_counter(Canvas& canvas, const CounterFace& face, Point centre, Length across, double degrees);
// How far one of a stack lies from its middle. The last is on top.
Point offset_in_stack(size_t index, size_t count, Length across);

}  // namespace muster::aids

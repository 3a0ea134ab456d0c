// The display list into pixels.
#pragma once

#include "output/cairo_painter.h"

namespace muster::output {

// On white. `to_pixels` leads from the items' points to the bitmap's pixels. Throws `limit` if it is too
// large.
page::Bitmap rasterise(const page::Items& items, const page::Transform& to_pixels, double width,
                       double height, CairoPainter& painter);
// A `dpi` of 0 is not recorded.
std::string encode_png(const page::Bitmap& bitmap, int dpi, bool has_alpha = false);

}  // namespace muster::output

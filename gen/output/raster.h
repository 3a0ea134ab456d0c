// The display list into pixels.
#pragma once

#include "output/cairo_painter.h"

namespace muster::output {

// For a piece that has no back of its own.
inline constexpr page::Colour plain_back = page::rgb(0x4A4F57);

// On white, unless it is to be clear. `to_pixels` leads from the items' points to the bitmap's pixels. Throws
// `limit` if it is too large.
page::Bitmap rasterise(const page::Items& items, const page::Transform& to_pixels, double width,
                       double height, CairoPainter& painter, bool is_clear = false);
// A `dpi` of 0 is not recorded.
std::string encode_png(const page::Bitmap& bitmap, int dpi, bool has_alpha = false);

}  // namespace muster::output

// SVG artwork. It is given no address of its own, so it can refer to nothing outside itself.
#pragma once

#include "page/assets.h"

using cairo_t = struct _cairo;

namespace muster::art {

bool is_svg(std::string_view bytes);
// A few bytes of SVG can take hours to draw, so this first draws it in a process that can be stopped. One
// with filters comes back from there as a bitmap, and any other stays a vector image. Throws an Error if it
// fails.
page::Image decode_svg(const page::Asset& file);
// Draws a vector image at its natural size, in points.
void draw_svg(const page::Image& image, cairo_t* context);

}  // namespace muster::art

// SVG artwork.
#pragma once

#include "host/svg_decoder.h"
#include "page/assets.h"

namespace muster::art {

bool is_svg(std::string_view bytes);
// Throws an Error if the picture is damaged or costs too much to draw.
page::Image decode_svg(const page::Asset& file, const host::SvgDecoder& decoder);

}  // namespace muster::art

// SVG artwork.
#pragma once

#include "art/raster.h"
#include "host/svg_decoder.h"

namespace muster::art {

bool is_svg(std::string_view bytes);
// As vectors, with one bitmap among them for what cannot be. `check_size` is given the size of each bitmap.
// Throws an Error if the picture is damaged or costs too much to draw.
page::Image decode_svg(const page::Asset& file, const host::SvgDecoder& decoder, const SizeCheck& check_size);

}  // namespace muster::art

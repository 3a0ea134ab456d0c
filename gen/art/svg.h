// SVG artwork.
#pragma once

#include "art/raster.h"
#include "host/svg_decoder.h"

namespace muster::art {

bool is_svg(std::string_view bytes);
// Pixels along the longer side of a picture, for the parts of it that cannot be vectors.
inline constexpr int usual_svg_detail = 2000;

// As vectors, with bitmaps among them for what cannot be. `check_size` is given the size of each bitmap.
// Throws an Error if the picture is damaged or costs too much to draw.
page::Image decode_svg(const page::AssetFile& file, const host::SvgDecoder& decoder,
                       const SizeCheck& check_size, int detail = usual_svg_detail);

}  // namespace muster::art

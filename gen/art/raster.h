// PNG and JPEG.
#pragma once

#include <functional>

#include "page/assets.h"

namespace muster::art {

bool is_png_or_jpeg(std::string_view bytes);
// `check_size` is given the size in pixels before any is decoded, and may throw.
page::Image decode_raster(const page::Asset& file, const std::function<void(double, double)>& check_size);

}  // namespace muster::art

// PNG and JPEG.
#pragma once

#include <functional>
#include <optional>

#include "page/assets.h"

namespace muster::art {

// Is given a picture's size in pixels before any is decoded, and may throw.
using SizeCheck = std::function<void(double width, double height)>;

// A camera records which way up it was held, and leaves the pixels as they fell.
enum class Orientation { as_recorded, as_stored };

bool is_png_or_jpeg(std::string_view bytes);
// Nothing if the file is damaged or stops short.
std::optional<page::Image> decode_raster(std::string_view bytes, const SizeCheck& check_size,
                                         Orientation orientation = Orientation::as_recorded);
// An image of the bitmap, at the size that a file of those pixels has.
page::Image image_of(page::Bitmap bitmap);

// For decode_raster.
std::optional<page::Image> decode_png(std::string_view bytes, const SizeCheck& check_size);
std::optional<page::Image> decode_jpeg(std::string_view bytes, const SizeCheck& check_size,
                                       Orientation orientation);

}  // namespace muster::art

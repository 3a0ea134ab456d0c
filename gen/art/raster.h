// PNG and JPEG.
#pragma once

#include <functional>

#include "base/diagnostic.h"
#include "page/assets.h"

namespace muster::art {

// Is given a picture's size in pixels before any is decoded, and may throw.
using SizeCheck = std::function<void(double width, double height)>;

// A camera records which way up it was held, and leaves the pixels as they fell.
enum class Orientation { as_recorded, as_stored };

// Thrown at a file that cannot be decoded.
struct BadRaster {
  bool is_cut_short = false;
};

bool is_png(std::string_view bytes);
bool is_png_or_jpeg(std::string_view bytes);
// In sRGB, whatever profile the file has.
page::Image decode_raster(std::string_view bytes, const SizeCheck& check_size,
                          Orientation orientation = Orientation::as_recorded);
// `what` is as "the picture 'map.png'".
Error error_of(BadRaster fault, const std::string& what, const Span& span);
std::string png_of(const page::Bitmap& bitmap);
// An image of the bitmap, at the size that a file of those pixels has.
page::Image image_of(page::Bitmap bitmap);

// For decode_raster.
page::Image decode_png(std::string_view bytes, const SizeCheck& check_size);
page::Image decode_jpeg(std::string_view bytes, const SizeCheck& check_size, Orientation orientation);

}  // namespace muster::art

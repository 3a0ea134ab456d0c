#include "art/raster.h"

#include <algorithm>

namespace muster::art {
namespace {

constexpr double natural_pixels_to_the_inch = 150;
constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n", jpeg_signature = "\xFF\xD8\xFF";

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with(png_signature); }

bool is_png_or_jpeg(std::string_view bytes) { return is_png(bytes) || bytes.starts_with(jpeg_signature); }

page::Image decode_raster(std::string_view bytes, const SizeCheck& check_size, Orientation orientation) {
  if (is_png(bytes)) return decode_png(bytes, check_size);
  return decode_jpeg(bytes, check_size, orientation);
}

Error error_of(BadRaster fault, const std::string& what, const Span& span) {
  if (fault.is_cut_short)
    return {Code::type, span, what + " is cut short", "copy or download it again: its end is missing"};
  return {Code::type, span, what + " is damaged", "open it in a drawing program and save it again"};
}

page::Image image_of(page::Bitmap bitmap) {
  const bool translucent =
      std::ranges::any_of(bitmap.pixels, [](uint32_t pixel) { return pixel >> 24 != 0xFF; });
  const Size size{Length::inches(bitmap.width / natural_pixels_to_the_inch),
                  Length::inches(bitmap.height / natural_pixels_to_the_inch)};
  return {.natural_size = size, .bitmap = std::move(bitmap), .translucent = translucent};
}

}  // namespace muster::art

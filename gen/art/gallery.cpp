#include "art/gallery.h"

#include <fmt/format.h>

#include "art/raster.h"
#include "art/svg.h"

namespace muster::art {

std::shared_ptr<const page::Image> Gallery::load(const page::Asset& file, const Span& span) {
  const std::lock_guard lock(mutex_);
  const auto [found, is_new] = entries_.try_emplace(file);
  Entry& entry = found->second;
  if (is_new) {
    try {
      entry.image = std::make_shared<const page::Image>(decode(file));
      pixels_ += static_cast<double>(entry.image->bitmap.pixels.size());
    } catch (const Error& error) {
      entry.fault = error.diagnostic;
    }
  }
  if (!entry.fault) return entry.image;
  Diagnostic fault = *entry.fault;
  if (!fault.span) fault.span = span;
  throw Error(fault);
}

page::Image Gallery::decode(const page::Asset& file) {
  const auto check_size = [&](double width, double height) {
    if (width * height > most_pixels_in_a_picture) {
      throw Error(Code::limit, file->span,
                  fmt::format("'{}' is {} × {} pixels, and a picture may have at most 100 megapixels",
                              file->name, width, height),
                  "scale it down: 300 pixels to each printed inch is enough");
    }
    if (pixels_ + width * height > most_pixels_in_a_kit) {
      throw Error(Code::limit, file->span,
                  fmt::format("with '{}', the kit's pictures have over 250 megapixels", file->name),
                  "scale them down: 300 pixels to each printed inch is enough");
    }
  };
  if (is_png_or_jpeg(file->bytes)) return decode_raster(file, check_size);
  if (!is_svg(file->bytes)) {
    throw Error(Code::type, file->span, fmt::format("'{}' is not a PNG, JPEG or SVG picture", file->name),
                "open it in a drawing program and export it as one of those");
  }
  // The build has failed already, and must not spend five seconds more on each of many such files.
  if (slow_svg_) throw Error(*slow_svg_);
  page::Image image;
  try {
    image = decode_svg(file, *svg_);
  } catch (const Error& error) {
    if (error.diagnostic.code == Code::limit) slow_svg_ = error.diagnostic;
    throw;
  }
  check_size(image.bitmap.width, image.bitmap.height);
  return image;
}

}  // namespace muster::art

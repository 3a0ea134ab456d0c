// PNG and JPEG, with their EXIF blocks and colour profiles.
#include "art/raster.h"

#include <algorithm>

#include "fuzz/targets.h"

namespace muster::fuzz {

void raster(std::string_view bytes) {
  struct TooLarge {};
  const auto check_size = [](double width, double height) {
    if (std::max({width * height, width, height}) > 1e5) throw TooLarge();
  };
  try {
    const page::Image image = art::decode_raster(bytes, check_size);
    const auto& [width, height, pixels] = image.bitmap;
    require(!pixels.empty() && pixels.size() == static_cast<size_t>(width) * height, "every pixel is there");
    require(image.inks.empty() || image.inks.size() == pixels.size() * 4, "every pixel has four inks");
    for (const uint32_t pixel : pixels) {
      require(std::max({pixel >> 16 & 0xFF, pixel >> 8 & 0xFF, pixel & 0xFF}) <= pixel >> 24,
              "no colour exceeds its alpha");
    }
  } catch (const art::BadRaster&) {
    return;
  } catch (const TooLarge&) {
    return;
  }
}

}  // namespace muster::fuzz

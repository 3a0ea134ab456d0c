#include "art/stand_ins.h"

#include <algorithm>
#include <cstdlib>

#include "art/raster.h"
#include "art/url.h"

namespace muster::art {

std::string StandIns::add(std::shared_ptr<const page::Bitmap> pixels,
                          std::shared_ptr<const page::Image> picture) {
  std::string url = data_url_of("image/png", png_of(*pixels));
  all_.push_back({pixels->width, pixels->height, std::move(pixels), 0, std::move(picture)});
  return url;
}

std::string StandIns::add_blank(int width, int height, std::shared_ptr<const page::Image> picture) {
  constexpr uint32_t unlikely_colour = 0xFF5B1C07;
  const uint32_t colour = unlikely_colour + all_.size();
  all_.push_back({width, height, nullptr, colour, std::move(picture)});
  return data_url_of("image/png",
                     png_of({width, height, std::vector(static_cast<size_t>(width) * height, colour)}));
}

bool StandIns::StandIn::is(const page::Bitmap& bitmap, int tolerance) const {
  if (bitmap.width != width || bitmap.height != height) return false;
  if (!pixels) return std::ranges::all_of(bitmap.pixels, [&](uint32_t pixel) { return pixel == colour; });
  return std::ranges::equal(bitmap.pixels, pixels->pixels, [&](uint32_t a, uint32_t b) {
    const auto agree_at = [&](int shift) {
      return std::abs(static_cast<int>(a >> shift & 0xFF) - static_cast<int>(b >> shift & 0xFF)) <= tolerance;
    };
    return a == b || (agree_at(0) && agree_at(8) && agree_at(16) && agree_at(24));
  });
}

// Translucent pixels are rounded on the way.
std::shared_ptr<const page::Image> StandIns::picture_for(const page::Bitmap& pixels) const {
  for (const int tolerance : {0, 2}) {
    for (const StandIn& stand_in : all_) {
      if (stand_in.is(pixels, tolerance)) return stand_in.picture;
    }
  }
  return nullptr;
}

}  // namespace muster::art

#include "output/press_pictures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "output/raster.h"

namespace muster::output {
namespace {

constexpr double least_press_dpi = 300, artwork_dpi = 600, most_flattened_pixels = 40e6;

}  // namespace

bool PressPictures::is_opaque(const page::Image& image) {
  const auto [entry, is_new] = opaque_.try_emplace(&image);
  const auto& pixels = image.bitmap.pixels;
  if (is_new)
    entry->second = !pixels.empty() && std::all_of(pixels.begin(), pixels.end(),
                                                   [](uint32_t pixel) { return pixel >> 24 == 0xFF; });
  return entry->second;
}

PdfReference PressPictures::add(const page::Bitmap& bitmap, bool is_flat_artwork) {
  return file_.add_stream(inks_.of(bitmap, is_flat_artwork), {{"Type", PdfName{"XObject"}},
                                                              {"Subtype", PdfName{"Image"}},
                                                              {"Width", bitmap.width},
                                                              {"Height", bitmap.height},
                                                              {"ColorSpace", PdfName{"DeviceCMYK"}},
                                                              {"BitsPerComponent", 8}});
}

PdfReference PressPictures::embed(const page::Picture& picture, const page::Transform& to_page,
                                  const std::function<page::Items()>& page_so_far) {
  const page::Image& image = *picture.image;
  const Rect& box = picture.box;
  const double scale = std::hypot(to_page.xx, to_page.yx), inches = box.width.in() * scale;
  const double own_dpi = image.kind == page::Image::Kind::vector ? artwork_dpi : image.bitmap.width / inches;
  if (std::round(own_dpi) < least_press_dpi && !std::exchange(warned_[&image], true)) {
    diagnostics_.add(
        Code::low_resolution, image.file->span,
        fmt::format("'{}' prints at {:.0f} dpi, and a press needs 300", image.file->name, own_dpi),
        fmt::format(
            "use a picture at least {:.0f} pixels wide, or print it smaller, as in ![](gun.png \"40%\")",
            std::ceil(inches * least_press_dpi)));
  }
  if (is_opaque(image)) {
    const auto [entry, is_new] = whole_.try_emplace(&image);
    if (is_new) entry->second = add(image.bitmap, false);
    return entry->second;
  }
  const double aspect = box.height / box.width;
  const double most_width = std::min({std::sqrt(most_flattened_pixels / aspect), 30'000.0, 30'000 / aspect});
  const double width = std::ceil(
                   std::min(inches * std::clamp(own_dpi, least_press_dpi, artwork_dpi), most_width)),
               height = std::ceil(width * aspect);
  const page::Transform to_pixels = to_page.inverse()
                                        .then(page::Transform::move(box.origin() * -1))
                                        .then({.xx = width / box.width.pt(), .yy = height / box.height.pt()});
  const page::Bitmap flat = rasterise(page_so_far(), to_pixels, width, height, painter_);
  const std::string_view bytes(reinterpret_cast<const char*>(flat.pixels.data()), flat.pixels.size() * 4);
  const auto [entry, is_new] = flattened_.try_emplace({std::hash<std::string_view>()(bytes), bytes.size()});
  if (is_new) entry->second = add(flat, true);
  return entry->second;
}

}  // namespace muster::output

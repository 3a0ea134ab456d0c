#include "output/pdf/images.h"

#include <algorithm>

namespace muster::output {
namespace {

PdfEntries image_entries(const page::Bitmap& bitmap, PdfValue colour_space) {
  return {{"Type", PdfName{"XObject"}}, {"Subtype", PdfName{"Image"}},           {"Width", bitmap.width},
          {"Height", bitmap.height},    {"ColorSpace", std::move(colour_space)}, {"BitsPerComponent", 8}};
}

// Each row is stored as its difference from the one above, which compresses far better.
PdfStream predicted_samples(std::string_view samples, const page::Bitmap& bitmap, PdfEntries entries) {
  constexpr char from_above = 2;
  constexpr int png_predictor = 12;
  const size_t row = samples.size() / bitmap.height;
  std::string rows(samples.size() + bitmap.height, from_above);
  char* out = rows.data();
  for (size_t start = 0; start < samples.size(); start += row) {
    ++out;
    for (size_t at = start; at < start + row; ++at)
      *out++ = static_cast<char>(samples[at] - (start > 0 ? samples[at - row] : 0));
  }
  entries.emplace_back("DecodeParms", PdfEntries{{"Predictor", png_predictor},
                                                 {"Colors", static_cast<int>(row / bitmap.width)},
                                                 {"Columns", bitmap.width}});
  return compressed_stream(rows, std::move(entries));
}

std::string colour_samples(const page::Bitmap& bitmap, bool is_grey) {
  std::string samples(bitmap.pixels.size() * (is_grey ? 1 : 3), '\0');
  char* out = samples.data();
  for (const uint32_t pixel : bitmap.pixels) {
    const uint32_t colour = page::unmultiplied(pixel);
    for (int shift = is_grey ? 0 : 16; shift >= 0; shift -= 8) *out++ = static_cast<char>(colour >> shift);
  }
  return samples;
}

PdfStream alpha_mask(const page::Bitmap& bitmap) {
  std::string samples(bitmap.pixels.size(), '\0');
  std::ranges::transform(bitmap.pixels, samples.begin(),
                         [](uint32_t pixel) { return static_cast<char>(pixel >> 24); });
  return predicted_samples(samples, bitmap, image_entries(bitmap, PdfName{"DeviceGray"}));
}

PdfValue colour_space_of(const page::Image& image, bool is_grey) {
  if (image.jpeg_profile.empty()) return PdfName{is_grey ? "DeviceGray" : "DeviceRGB"};
  return PdfArray{PdfName{"ICCBased"}, compressed_stream(image.jpeg_profile, {{"N", is_grey ? 1 : 3}})};
}

PdfArray components_of(page::Colour colour, const Inks* inks) {
  if (!inks) return {colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0};
  const Cmyk ink = inks->of(colour);
  return {ink[0] / 255.0, ink[1] / 255.0, ink[2] / 255.0, ink[3] / 255.0};
}

// A straight blend between each stop and the next.
PdfEntries blend_function(const std::vector<page::Gradient::Stop>& stops, const Inks* inks) {
  constexpr int interpolation = 2, stitching = 3;
  PdfArray blends, bounds, ranges;
  for (size_t n = 0; n + 1 < stops.size(); ++n) {
    if (stops[n + 1].offset - stops[n].offset < 1e-4) continue;
    if (!blends.empty()) bounds.emplace_back(stops[n].offset);
    blends.emplace_back(PdfEntries{{"FunctionType", interpolation},
                                   {"Domain", PdfArray{0, 1}},
                                   {"C0", components_of(stops[n].colour, inks)},
                                   {"C1", components_of(stops[n + 1].colour, inks)},
                                   {"N", 1}});
    ranges.insert(ranges.end(), {0, 1});
  }
  return {{"FunctionType", stitching},
          {"Domain", PdfArray{0, 1}},
          {"Functions", blends},
          {"Bounds", bounds},
          {"Encode", ranges}};
}

}  // namespace

PdfStream bitmap_object(const page::Image& image, const Inks* inks) {
  const page::Bitmap& bitmap = image.bitmap;
  if (inks) return predicted_samples(inks->of(image), bitmap, image_entries(bitmap, PdfName{"DeviceCMYK"}));
  const bool is_grey = image.jpeg.empty() ? page::is_grey(bitmap) : image.jpeg_is_grey;
  PdfEntries entries = image_entries(bitmap, colour_space_of(image, is_grey));
  entries.emplace_back("Interpolate", true);
  if (!image.jpeg.empty()) {
    entries.emplace_back("Filter", PdfName{"DCTDecode"});
    return encoded_stream(image.jpeg, std::move(entries));
  }
  if (image.translucent) entries.emplace_back("SMask", alpha_mask(bitmap));
  return predicted_samples(colour_samples(bitmap, is_grey), bitmap, std::move(entries));
}

PdfEntries shading_of(const page::Gradient& gradient, const Inks* inks) {
  constexpr int axial = 2, radial = 3;
  const Point from = gradient.from, to = gradient.to;
  return {{"ShadingType", gradient.radius ? radial : axial},
          {"ColorSpace", PdfName{inks ? "DeviceCMYK" : "DeviceRGB"}},
          {"Coords", gradient.radius
                         ? PdfArray{from.x.pt(), from.y.pt(), 0, to.x.pt(), to.y.pt(), gradient.radius->pt()}
                         : PdfArray{from.x.pt(), from.y.pt(), to.x.pt(), to.y.pt()}},
          {"Function", blend_function(gradient.stops, inks)},
          {"Extend", PdfArray{true, true}}};
}

}  // namespace muster::output

#include "art/colour_profile.h"

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>

namespace muster::art {
namespace {

using CmsHandle = std::shared_ptr<void>;

CmsHandle transform_to_srgb(std::string_view bytes, cmsUInt32Number format) {
  cmsHPROFILE opened = cmsOpenProfileFromMem(bytes.data(), bytes.size());
  if (!opened) return nullptr;
  const CmsHandle profile(opened, cmsCloseProfile), screen(cmsCreate_sRGBProfile(), cmsCloseProfile);
  // The library's quick way with greys is several levels out in the shadows.
  const cmsUInt32Number flags =
      cmsFLAGS_BLACKPOINTCOMPENSATION | (format == TYPE_GRAY_8 ? cmsFLAGS_NOOPTIMIZE : 0);
  cmsHTRANSFORM transform =
      cmsCreateTransform(opened, format, screen.get(), TYPE_RGBA_8, INTENT_RELATIVE_COLORIMETRIC, flags);
  return transform ? CmsHandle(transform, cmsDeleteTransform) : nullptr;
}

// As far as the many profiles called sRGB differ among themselves.
bool are_alike(uint8_t a, uint8_t b) { return std::abs(a - b) <= 2; }

bool changes_colours(const CmsHandle& transform) {
  std::vector<uint8_t> probes;
  for (const uint8_t red : {48, 128, 208}) {
    for (const uint8_t green : {48, 128, 208}) {
      for (const uint8_t blue : {48, 128, 208}) probes.insert(probes.end(), {red, green, blue, 0});
    }
  }
  std::vector<uint8_t> results(probes.size());
  cmsDoTransform(transform.get(), probes.data(), results.data(), probes.size() / 4);
  return !std::ranges::equal(probes, results, are_alike);
}

// Through a table, so that greys stay exactly grey.
Profiled convert_greys(std::span<uint32_t> pixels, const CmsHandle& transform) {
  std::array<uint8_t, 256> levels{}, table{};
  std::array<std::array<uint8_t, 4>, 256> colours{};
  std::iota(levels.begin(), levels.end(), 0);
  cmsDoTransform(transform.get(), levels.data(), colours.data(), levels.size());
  std::ranges::transform(colours, table.begin(), [](const auto& colour) { return colour[1]; });
  if (std::ranges::equal(levels, table, are_alike)) return Profiled::unchanged;
  for (uint32_t& pixel : pixels) {
    auto* channels = reinterpret_cast<uint8_t*>(&pixel);
    std::fill_n(channels, 3, uint8_t{table[channels[0]]});
  }
  return Profiled::converted;
}

}  // namespace

Profiled convert_to_srgb(std::span<uint32_t> pixels, ColourModel model, std::string_view profile) {
  constexpr cmsUInt32Number formats[] = {TYPE_GRAY_8, TYPE_RGBA_8, TYPE_CMYK_8};
  if (profile.empty()) return Profiled::unchanged;
  const CmsHandle transform = transform_to_srgb(profile, formats[static_cast<size_t>(model)]);
  // Programs that make a picture grey often leave its RGB profile behind, which says nothing of greys.
  if (!transform) return model == ColourModel::grey ? Profiled::unchanged : Profiled::unusable;
  if (model == ColourModel::grey) return convert_greys(pixels, transform);
  if (model == ColourModel::rgb && !changes_colours(transform)) return Profiled::unchanged;
  cmsDoTransform(transform.get(), pixels.data(), pixels.data(), pixels.size());
  return Profiled::converted;
}

}  // namespace muster::art

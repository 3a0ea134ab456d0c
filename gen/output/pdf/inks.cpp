#include "output/pdf/inks.h"

#include <fmt/format.h>
#include <lcms2.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace muster::output {
namespace {

constexpr cmsUInt32Number pixel_format =
    std::endian::native == std::endian::little ? TYPE_BGRA_8 : TYPE_ARGB_8;

Profile own_profile(const host::Files& own) {
  const std::string name = "profiles/ISOcoated_v2_300_bas.icc";
  const auto bytes = own.read(name);
  if (!bytes)
    throw Error(Code::missing_file, {}, "Muster cannot find its colour profile", "install Muster again");
  return {name, *bytes};
}

std::string name_of_profile(cmsHPROFILE profile) {
  char name[256] = "";
  cmsGetProfileInfoASCII(profile, cmsInfoDescription, "en", "US", name, sizeof name);
  return name[0] ? name : "Custom";
}

// A theme's inks and rules are warm or cool greys. A pale tint with as much colour in it is meant to show it.
std::optional<Cmyk> as_grey(page::Colour colour) {
  const auto [low, high] = std::minmax({colour.red, colour.green, colour.blue});
  if (high - low > (low > 220 ? 2 : 12)) return std::nullopt;
  const double darkness = 1 - page::lightness(colour);
  // A press's solid black is about as dark as a screen's 15% grey.
  return Cmyk{0, 0, 0,
              static_cast<uint8_t>(std::lround(255 * std::min(1.0, darkness * (1 + darkness * 0.25))))};
}

std::vector<uint32_t> made_opaque(std::vector<uint32_t> pixels) {
  for (uint32_t& pixel : pixels) pixel = page::unmultiplied(pixel);
  return pixels;
}

}  // namespace

Inks::Inks(const Options& options, const host::Files& own)
    : options_(options), limit_(options.most_ink().value_or(400) * 255 / 100) {
  const Profile chosen = options.profile ? *options.profile : own_profile(own);
  const std::string_view bytes = chosen.bytes.view;
  if (cmsHPROFILE profile = cmsOpenProfileFromMem(bytes.data(), bytes.size())) {
    profile_.reset(profile, cmsCloseProfile);
    // Optimising takes longer than converting a few flat colours does.
    if (cmsGetColorSpace(profile) == cmsSigCmykData) colour_transform_ = make_transform(cmsFLAGS_NOOPTIMIZE);
  }
  if (!colour_transform_) {
    throw Error(Code::type, {}, fmt::format("'{}' is not a CMYK colour profile", chosen.name),
                "give the .icc file that your print shop supplies for its press");
  }
  intent_ = {{"Type", PdfName{"OutputIntent"}},
             {"S", PdfName{"GTS_PDFX"}},
             {"OutputConditionIdentifier", std::string(options.profile ? "Custom" : "FOGRA39")},
             {"Info", pdf_text(name_of_profile(profile_.get()))},
             {"DestOutputProfile", compressed_stream(bytes, {{"N", 4}})}};
  if (!options.profile) intent_.emplace_back("RegistryName", std::string("http://www.color.org"));
}

bool Inks::are_for(const Options& options) const {
  const auto bytes_of = [](const Options& given) {
    return given.profile ? std::optional(given.profile->bytes.view) : std::nullopt;
  };
  return options.ink_limit == options_.ink_limit && options.shop == options_.shop &&
         bytes_of(options) == bytes_of(options_);
}

std::shared_ptr<void> Inks::make_transform(unsigned flags) const {
  const std::shared_ptr<void> screen(cmsCreate_sRGBProfile(), cmsCloseProfile);
  cmsHTRANSFORM transform =
      cmsCreateTransform(screen.get(), pixel_format, profile_.get(), TYPE_CMYK_8,
                         INTENT_RELATIVE_COLORIMETRIC, flags | cmsFLAGS_BLACKPOINTCOMPENSATION);
  return transform ? std::shared_ptr<void>(transform, cmsDeleteTransform) : nullptr;
}

// Equal parts of the three colours give way to black first, which keeps the shade. What is still too much is
// taken from them in proportion.
Cmyk Inks::within_limit(Cmyk inks) const {
  const int excess = inks[0] + inks[1] + inks[2] + inks[3] - limit_;
  if (excess <= 0) return inks;
  const int grey = std::min<int>({inks[0], inks[1], inks[2], 255 - inks[3], (excess + 1) / 2});
  const int black = std::min(inks[3] + grey, limit_), colours = inks[0] + inks[1] + inks[2] - 3 * grey;
  const int allowed = std::min(colours, limit_ - black);
  for (size_t n = 0; n < 3; ++n)
    inks[n] = static_cast<uint8_t>((inks[n] - grey) * allowed / std::max(colours, 1));
  inks[3] = static_cast<uint8_t>(black);
  return inks;
}

Cmyk Inks::of(page::Colour colour) const {
  const std::lock_guard lock(mutex_);
  const uint32_t pixel = colour.red << 16 | colour.green << 8 | colour.blue;
  const auto [entry, is_new] = known_.try_emplace(pixel);
  if (is_new) {
    cmsDoTransform(colour_transform_.get(), &pixel, entry->second.data(), 1);
    entry->second = within_limit(as_grey(colour).value_or(entry->second));
  }
  return entry->second;
}

std::string Inks::of(const page::Image& image) const {
  constexpr int rounding = 2;
  const std::vector<uint32_t> opaque =
      image.translucent ? made_opaque(image.bitmap.pixels) : std::vector<uint32_t>();
  const std::vector<uint32_t>& pixels = image.translucent ? opaque : image.bitmap.pixels;
  std::string bytes = image.inks;
  if (bytes.empty()) {
    std::unique_lock lock(mutex_);
    if (!picture_transform_) picture_transform_ = make_transform(0);
    lock.unlock();
    bytes.resize(pixels.size() * 4);
    cmsDoTransform((picture_transform_ ? picture_transform_ : colour_transform_).get(), pixels.data(),
                   bytes.data(), pixels.size());
  }
  const bool greys_are_black =
      image.inks.empty() && (image.is_drawn || page::is_grey(image.bitmap, rounding));
  for (size_t n = 0; n < bytes.size() / 4; ++n) {
    Cmyk inks;
    std::memcpy(inks.data(), &bytes[n * 4], 4);
    if (greys_are_black) inks = as_grey(page::rgb(pixels[n])).value_or(inks);
    inks = within_limit(inks);
    std::memcpy(&bytes[n * 4], inks.data(), 4);
  }
  return bytes;
}

}  // namespace muster::output

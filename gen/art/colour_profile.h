// The ICC profiles that pictures carry, through Little CMS.
#pragma once

#include <span>

#include "page/assets.h"

namespace muster::art {

// What a file's samples are. Grey ones have been copied to all three channels.
enum class ColourModel { grey, rgb, cmyk };
enum class Profiled { unchanged, converted, unusable };

inline constexpr const char* unusable_profile =
    "has a colour profile that cannot be used, so it is taken to be sRGB";

// Each pixel is four bytes: red, green, blue and alpha, or the four inks. If they are converted, they become
// the first of those in sRGB. With no profile, or one that is sRGB in all but name, they are unchanged.
Profiled convert_to_srgb(std::span<uint32_t> pixels, ColourModel model, std::string_view profile);

}  // namespace muster::art

// The fonts and pictures that pages refer to.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/length.h"
#include "base/source.h"

namespace muster::page {

// A picture or font as the kit holds it. One that is used many times is read once and shared.
struct AssetFile {
  std::string name;  // as messages show it
  std::string bytes;
  Span span;  // where the kit first names it
};
using Asset = std::shared_ptr<const AssetFile>;

// One face of a font file.
struct Font {
  std::string name;  // PostScript name
  std::string_view bytes;
  unsigned index = 0;                 // within a collection
  std::shared_ptr<const void> owner;  // keeps `bytes` alive
};

// Rows of 0xAARRGGBB from the top, with each colour already multiplied by its alpha.
struct Bitmap {
  int width = 0, height = 0;
  std::vector<uint32_t> pixels;
};

// The same pixel, with its colours as they were before that.
inline uint32_t unmultiplied(uint32_t pixel) {
  const uint32_t alpha = pixel >> 24;
  if (alpha == 0xFF || alpha == 0) return pixel;
  const auto channel = [&](int shift) {
    return std::min(((pixel >> shift & 0xFF) * 255 + alpha / 2) / alpha, 255U) << shift;
  };
  return alpha << 24 | channel(16) | channel(8) | channel(0);
}

struct Item;

// A picture that has been decoded and found sound. It has either a bitmap or vectors.
struct Image {
  Size natural_size;
  Bitmap bitmap;
  std::shared_ptr<const std::vector<Item>> vectors;  // at the natural size, and to be clipped to it
  bool translucent = false;                          // some of it must be blended with what lies beneath
  std::string jpeg;                                  // the file, if a PDF can hold it as it is
  bool jpeg_is_grey = false;
  std::string jpeg_profile;  // what its samples mean, if they are not sRGB
  std::string inks;          // four bytes to a pixel, if the file is in CMYK
  bool is_drawn = false;     // it is, or holds, a bitmap made of an SVG's own shapes
  std::string caveat;        // what of the file may not show, as in "has …"
};

}  // namespace muster::page

// Plain SVG, as a host's decoder writes it, into the display list.
#pragma once

#include "art/raster.h"
#include "page/page.h"

namespace muster::art {

// A picture in three layers. Coordinates are points at its natural size.
struct SvgLayers {
  Size size;
  page::Items below, above;
  // An SVG of everything from the first part that cannot be vectors to the last. Usually there is none.
  std::string between;
};

// Nothing if the text is not SVG with a size. `check_size` is for the bitmaps within it.
std::optional<SvgLayers> read_plain_svg(std::string_view text, const SizeCheck& check_size);

// Without the margin in which it draws nothing. Nothing if that is all of it.
std::optional<page::Picture> trimmed_picture(page::Image image, const Rect& box);

}  // namespace muster::art

// Plain SVG, as a host's decoder writes it, into the display list.
#pragma once

#include <functional>
#include <optional>

#include "page/page.h"

namespace muster::art {

// A picture in three layers. Coordinates are points at its natural size.
struct SvgLayers {
  Size size;
  page::Items below, above;
  // An SVG of everything from the first part that cannot be vectors to the last. Usually there is none.
  std::string between;
};

// Gives the picture that has these bytes, or null if there is none.
using InnerPicture = std::function<std::shared_ptr<const page::Image>(const std::string& bytes)>;

// Nothing if the text is not SVG with a size.
std::optional<SvgLayers> read_plain_svg(std::string_view text, const InnerPicture& inner_picture);

// Without the margin in which it draws nothing. Nothing if that is all of it.
std::optional<page::Picture> trimmed_picture(const std::shared_ptr<const page::Image>& image,
                                             const Rect& box);

}  // namespace muster::art

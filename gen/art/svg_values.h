// The values of plain SVG's attributes. One unit is read as one point.
#pragma once

#include <string>

#include "page/path.h"

namespace muster::art {

// Thrown at whatever the display list cannot hold, or the reader does not know. The host then draws that
// part.
struct NotVector {};

double svg_number(std::string_view text);
inline Length svg_length(std::string_view text) { return Length::points(svg_number(text)); }
std::vector<double> svg_numbers(std::string_view text);
// The root's width or height, which is in CSS pixels unless it has a unit.
Length svg_extent(std::string_view text);
page::Colour svg_colour(std::string_view text);
// Never one that flattens the plane. Empty text changes nothing.
page::Transform svg_transform(std::string_view text);
page::Path svg_path(std::string_view text);
// The id in "url(#id)" or "#id".
std::string_view svg_reference(std::string_view text);

// The transform that fits `view` into `box`, as a preserveAspectRatio attribute asks.
page::Transform svg_fit(const Rect& view, const Rect& box, std::string_view aspect);
// Whether it keeps some area, and so can be undone.
bool is_invertible(const page::Transform& transform);

}  // namespace muster::art

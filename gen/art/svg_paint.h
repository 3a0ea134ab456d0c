// The strokes and gradients of plain SVG.
#pragma once

#include "art/xml.h"
#include "page/path.h"

namespace muster::art {

// An element's properties, of which it takes those that it lacks from its ancestors.
struct SvgStyle {
  const XmlElement& element;
  const SvgStyle* parent = nullptr;

  std::string_view get(std::string_view property, std::string_view otherwise = {}) const;
};

// These throw NotVector.

float svg_opacity(std::string_view text);
std::optional<page::Stroke> svg_stroke(const SvgStyle& style);
// Fills the shape, and takes in the opacity of the gradient's stops, which must all have the same.
void fill_with_gradient(page::Shape& shape, const XmlElement& gradient);

}  // namespace muster::art

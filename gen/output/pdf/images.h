// Bitmaps and gradients as the objects of a PDF. `inks` is null for RGB.
#pragma once

#include "output/pdf/inks.h"

namespace muster::output {

// For a press it must be opaque.
PdfStream bitmap_object(const page::Image& image, const Inks* inks);
// In the gradient's own coordinates.
PdfEntries shading_of(const page::Gradient& gradient, const Inks* inks);

}  // namespace muster::output

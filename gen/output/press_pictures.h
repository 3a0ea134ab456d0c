// Pictures as opaque CMYK, which is all that PDF/X-1a allows.
#pragma once

#include "output/cairo_painter.h"
#include "output/haru_file.h"
#include "output/inks.h"

namespace muster::output {

class PressPictures {
 public:
  PressPictures(HaruFile& file, Inks& inks, Diagnostics& diagnostics)
      : file_(file), inks_(inks), diagnostics_(diagnostics) {}

  // A picture that can be seen through is flattened on to the page: `page_so_far` gives what has been drawn,
  // up to and including the picture. `to_page` leads from the picture's coordinates to the page's.
  PdfReference embed(const page::Picture& picture, const page::Transform& to_page,
                     const std::function<page::Items()>& page_so_far);

 private:
  bool is_opaque(const page::Image& image);
  PdfReference add(const page::Bitmap& bitmap, bool is_flat_artwork);

  HaruFile& file_;
  Inks& inks_;
  Diagnostics& diagnostics_;
  CairoPainter painter_;
  std::map<const page::Image*, bool> opaque_;
  std::map<const page::Image*, PdfReference> whole_;
  std::map<std::pair<size_t, size_t>, PdfReference> flattened_;  // by the hash and number of their pixels
  std::map<const page::Image*, bool> warned_;
};

}  // namespace muster::output

// A host's decoder knows nothing of profiles or inks, and may encode a picture afresh. So it is given a plain
// PNG in place of each picture within an SVG, and the picture is recognised again by its pixels.
#pragma once

#include "page/assets.h"

namespace muster::art {

class StandIns {
 public:
  // Gives the `data:` URL of a PNG of these pixels, which from now on stand for the picture.
  std::string add(std::shared_ptr<const page::Bitmap> pixels, std::shared_ptr<const page::Image> picture);
  // The same for a PNG of one colour, which is far quicker to pass to and fro.
  std::string add_blank(int width, int height, std::shared_ptr<const page::Image> picture);
  // Null if they stand for none.
  std::shared_ptr<const page::Image> picture_for(const page::Bitmap& pixels) const;

 private:
  struct StandIn {
    int width = 0, height = 0;
    std::shared_ptr<const page::Bitmap> pixels;  // or else, all over:
    uint32_t colour = 0;
    std::shared_ptr<const page::Image> picture;

    bool is(const page::Bitmap& bitmap, int tolerance) const;
  };

  std::vector<StandIn> all_;
};

}  // namespace muster::art

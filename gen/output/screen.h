// Pages for a screen. A page that replaces another is drawn only where the two differ.
#pragma once

#include <memory>

#include "page/page.h"

namespace muster::output {

class CairoPainter;

// Some of a page's pixels, on white.
struct Patch {
  int page_width = 0, page_height = 0;
  int left = 0, top = 0;
  page::Bitmap bitmap;  // empty if nothing differs
};

// It keeps the shapes of letters from one page to the next. Not for sharing between threads.
class Screen {
 public:
  Screen();
  ~Screen();

  // What turns the pixels of `before`, at the same width, into those of `page`. With no `before`, all of
  // them. Throws `limit` if they would be too many.
  Patch draw(const page::Page& page, int width, const page::Page* before = nullptr);

 private:
  std::unique_ptr<CairoPainter> painter_;
};

}  // namespace muster::output

// The display list into the pages of a PDF, in RGB or in a press's inks.
#pragma once

#include "output/pdf/text_writer.h"

namespace muster::output {

// Paint each page of one volume, then take the fonts that they have used.
class PdfPainter {
 public:
  explicit PdfPainter(PdfStore& store) : store_(store), text_(store) {}

  // `sheet` is the page with any bleed. Without `passages`, as Tags has them, its content is not marked.
  std::shared_ptr<const DrawnPage> paint(const page::Items& items, Size size, const Rect& sheet,
                                         const std::vector<Passage>& passages = {});
  FontUses take_fonts() { return text_.take_fonts(); }

 private:
  PdfStore& store_;
  TextWriter text_;
};

}  // namespace muster::output

// A volume's pages as a print shop takes them.
#pragma once

#include "page/page.h"

namespace muster::output {

// With the blanks at the end of a book.
size_t padded_page_count(const page::Volume& volume, const page::Shop& shop);
// In reading order. The blanks come last, or before a back cover.
const page::Items& items_of_page(const page::Volume& volume, size_t index, const page::Shop& shop);
Size size_of_page(const page::Volume& volume, size_t index);
// That page with its bleed, in its own coordinates.
Rect sheet_of_page(const page::Volume& volume, size_t index, const page::Shop& shop);

inline Rect with_bleed(Size size, Length bleed = page::shop_bleed) {
  return Rect{{}, {}, size.width, size.height}.inset(-bleed);
}

}  // namespace muster::output

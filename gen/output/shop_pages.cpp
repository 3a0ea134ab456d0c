#include "output/shop_pages.h"

#include <algorithm>
#include <numeric>

namespace muster::output {
namespace {

size_t page_multiple_of(const page::Volume& book, const page::Shop& shop) {
  constexpr int pages_on_a_folded_sheet = 4;
  if (!book.leaves.empty()) return std::lcm(shop.page_multiple, pages_on_a_folded_sheet);
  const Size size = book.pages[0].size;
  const bool is_small =
      size.width <= shop.small_page.width + 1_pt && size.height <= shop.small_page.height + 1_pt;
  return is_small ? shop.small_page_multiple.value_or(shop.page_multiple) : shop.page_multiple;
}

}  // namespace

size_t padded_page_count(const page::Volume& volume, const page::Shop& shop) {
  const size_t count = volume.reading_order().size();
  if (!volume.is_book || count == 0) return count;
  const size_t multiple = page_multiple_of(volume, shop);
  return (count + (shop.wants_blank_last_page ? 1 : 0) + multiple - 1) / multiple * multiple;
}

const page::Items& items_of_page(const page::Volume& volume, size_t index, const page::Shop& shop) {
  static const page::Items blank;
  const std::vector<page::Page>& pages = volume.reading_order();
  if (!volume.has_back_cover || index + 1 < pages.size())
    return index < pages.size() ? pages[index].items : blank;
  const size_t last = padded_page_count(volume, shop) - (shop.wants_blank_last_page ? 2 : 1);
  return index == last ? pages.back().items : blank;
}

Size size_of_page(const page::Volume& volume, size_t index) {
  return volume.reading_order()[std::min(index, volume.reading_order().size() - 1)].size;
}

Rect sheet_of_page(const page::Volume& volume, size_t index, const page::Shop& shop) {
  Rect sheet = with_bleed(size_of_page(volume, index));
  if (!volume.is_book || shop.bleeds_at_spine) return sheet;
  const bool is_bound_at_left = (index % 2 == 0) != volume.right_to_left;
  if (is_bound_at_left) sheet.x = {};
  sheet.width -= page::shop_bleed;
  return sheet;
}

}  // namespace muster::output

#include "impose/booklet.h"

namespace muster::impose {

std::vector<page::Page> fold_booklet(const std::vector<page::Page>& leaves, bool right_to_left) {
  const size_t count = (leaves.size() + 3) / 4 * 4;
  std::vector<page::Page> sides;
  for (size_t side = 0; side < count / 2; ++side) {
    const Size leaf = leaves[0].size;
    page::Page sheet{.size = {leaf.width * 2, leaf.height}};
    const auto place = [&](size_t index, bool on_right) {
      if (index >= leaves.size()) return;
      page::Items items = leaves[index].items;
      for (page::Item& item : items) {
        // What runs off a page must not run on to its neighbour.
        const Rect whole{{}, {}, leaf.width, leaf.height};
        if (const auto ink = page::ink_bounds(item); ink && !whole.contains(*ink))
          item = page::group_of({item}, {}, page::Path::rectangle(whole));
        // Bookmarks would come out in folding order.
        if (auto* anchor = std::get_if<page::Anchor>(&item)) anchor->bookmark.clear();
      }
      page::append_moved(sheet.items, std::move(items), {on_right ? leaf.width : 0_pt, {}});
    };
    const bool earlier_on_right = (side % 2 == 0) != right_to_left;
    place(side, earlier_on_right);
    place(count - 1 - side, !earlier_on_right);
    sides.push_back(std::move(sheet));
  }
  return sides;
}

}  // namespace muster::impose

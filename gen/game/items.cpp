#include "game/items.h"

namespace muster::game {

void ItemList::add(ItemPointer item) {
  if (!item->id.empty()) by_id_.emplace(item->id, item.get());
  digest_.add(item->digest);
  items_.push_back(std::move(item));
}

const Item* ItemList::find(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

Items::Items() : lists_(all_kinds().size(), std::make_shared<const ItemList>()) {}

void Items::for_each_item(const std::function<void(const Item&)>& visit) const {
  for (const auto& list : lists_) {
    for (const ItemPointer& item : list->items()) visit(*item);
  }
}

}  // namespace muster::game

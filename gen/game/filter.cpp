#include "game/filter.h"

#include <set>

namespace muster::game {
namespace {

PartWalk::IsHidden hidden_from(const Viewer& viewer, const Items& whole) {
  std::set<std::pair<const Kind*, std::string_view>> hidden;
  whole.for_each_item([&](const Item& item) {
    if (!viewer.sees(item.audience)) hidden.emplace(item.kind, item.id);
  });
  if (hidden.empty()) return nullptr;
  return [hidden = std::move(hidden)](const Kind& kind, const std::string& id) {
    return hidden.contains({&kind, id});
  };
}

}  // namespace

Items filtered(const Items& whole, const Viewer& viewer) {
  Items items = whole;
  if (viewer.is_umpire()) return items;
  PartWalk walk(viewer, hidden_from(viewer, whole), nullptr);
  for (const Kind* kind : all_kinds()) {
    std::vector<ItemPointer> seen;
    for (const ItemPointer& item : whole.list(*kind).items()) {
      if (viewer.sees(item->audience)) seen.push_back(kind->walk(item, walk));
    }
    if (seen == whole.list(*kind).items()) continue;
    auto list = std::make_shared<ItemList>();
    for (ItemPointer& item : seen) list->add(std::move(item));
    items.set_list(*kind, std::move(list));
  }
  return items;
}

void for_each_link(const Items& items, const PartWalk::OnLink& visit) {
  const Viewer umpire{std::string(umpire_id)};
  PartWalk walk(umpire, nullptr, visit);
  for (const Kind* kind : all_kinds()) {
    for (const ItemPointer& item : items.list(*kind).items()) kind->walk(item, walk);
  }
}

}  // namespace muster::game

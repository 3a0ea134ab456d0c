// A game's items, by kind. They never change once loaded, so copies of a game share them.
#pragma once

#include <algorithm>
#include <unordered_map>

#include "game/kind.h"

namespace muster::game {

// The items of one kind, in the order written.
class ItemList {
 public:
  void add(ItemPointer item);

  const std::vector<ItemPointer>& items() const { return items_; }
  const Item* find(std::string_view id) const;
  Digest digest() const { return digest_; }

 private:
  std::vector<ItemPointer> items_;
  std::unordered_map<std::string_view, const Item*> by_id_;
  Digest digest_;
};

// A list's items as their own type.
template <typename SomeItem>
class ItemRange {
 public:
  struct Iterator {
    using value_type = SomeItem;
    using difference_type = ptrdiff_t;

    const SomeItem& operator*() const { return static_cast<const SomeItem&>(**at); }
    const SomeItem* operator->() const { return &**this; }
    Iterator& operator++() { return ++at, *this; }
    Iterator operator++(int) { return {at++}; }
    bool operator==(const Iterator&) const = default;

    const ItemPointer* at = nullptr;
  };

  explicit ItemRange(const ItemList& list) : items_(list.items()) {}

  Iterator begin() const { return {items_.data()}; }
  Iterator end() const { return {items_.data() + items_.size()}; }
  size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  const SomeItem& operator[](size_t index) const { return static_cast<const SomeItem&>(*items_[index]); }

 private:
  std::span<const ItemPointer> items_;
};

class Items {
 public:
  Items();

  const ItemList& list(const Kind& kind) const { return *lists_[index_of(kind)]; }
  void set_list(const Kind& kind, std::shared_ptr<const ItemList> list) {
    lists_[index_of(kind)] = std::move(list);
  }
  // Takes the other's list of that kind.
  void share_list(const Kind& kind, const Items& other) { set_list(kind, other.lists_[index_of(kind)]); }

  template <typename SomeItem>
  ItemRange<SomeItem> all(const KindOf<SomeItem>& kind) const {
    return ItemRange<SomeItem>(list(kind));
  }
  // Null if there is none.
  template <typename SomeItem>
  const SomeItem* get(const KindOf<SomeItem>& kind, std::string_view id) const {
    return static_cast<const SomeItem*>(list(kind).find(id));
  }
  // Kind by kind.
  void for_each_item(const std::function<void(const Item&)>& visit) const;

 private:
  std::vector<std::shared_ptr<const ItemList>> lists_;
};

}  // namespace muster::game

// An iterator points into the list, and so outlives the range.
template <typename SomeItem>
inline constexpr bool std::ranges::enable_borrowed_range<muster::game::ItemRange<SomeItem>> = true;

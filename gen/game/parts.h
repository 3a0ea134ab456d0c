// The one walk over an item's parts, on which all secrecy rests.
//
// An item or a part that has others lists them in `static void parts(auto& self, PartWalk& walk)`. A part is
// seen only if everything that holds it is, and its own `audience`, if it has one, and the items that it
// hides with. A part that can have an audience says what it is called in `names()`, by which a house rule or
// a unit is known to restate it.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

#include "game/item.h"

namespace muster::game {

// How a part stands to an item that it names.
enum class Tie {
  hides_with,  // it is hidden wherever the item is
  needs,       // it gives the item away, so to show it without the item is a leak
  uses,        // it does without the item where that is hidden
};

// A part that can have an audience, as a walk meets it.
struct PartPlace {
  std::string holders;             // the names of the parts that it lies within
  std::vector<std::string> names;  // any of which tells it from others of its type
  Span span;
};

class PartWalk {
 public:
  using OnPart = std::function<void(const PartPlace&, Audience&)>;
  using IsHidden = std::function<bool(const Kind&, const std::string& id)>;
  using OnLink = std::function<void(Tie, const Kind&, const std::string& id, const Span&)>;

  // Either function may be null. `on_link` is told of every link in the parts that the viewer may see, and
  // perhaps in some that then hide.
  PartWalk(const Viewer& viewer, IsHidden is_hidden, OnLink on_link)
      : viewer_(viewer), is_hidden_(std::move(is_hidden)), on_link_(std::move(on_link)) {}
  // Hides nothing, and offers each part's audience to be read or changed.
  PartWalk(const Viewer& umpire, OnPart on_part) : viewer_(umpire), on_part_(std::move(on_part)) {}

  template <typename Optional>
  void part(Optional& optional) {
    ++visited_;
    if (!optional || sees(*optional)) return;
    hidden_.add(visited_);
    if constexpr (!std::is_const_v<Optional>) optional.reset();
  }
  // Lists that run beside the first lose the same places.
  template <typename List, typename... Beside>
  void parts(List& list, Beside&... beside) {
    keep_if([&](auto& part) { return sees(part); }, list, beside...);
  }
  // Names of items, each of which hides with its item.
  template <typename List>
  void names(List& list, const Kind& kind) {
    keep_if([&](const Name& name) { return !link_is_hidden(Tie::hides_with, kind, name.id, name.span); },
            list);
  }
  template <typename List>
  void umpire_only(List& list) {
    keep_if([this](const auto&) { return viewer_.is_umpire(); }, list);
  }
  // A value that came from an item, and what it is where that item is hidden.
  template <typename Value>
  void falls_back(Value& value, const std::remove_const_t<Value>& otherwise, const Kind& kind,
                  const Name& name) {
    ++visited_;
    if (!is_hidden_ || !is_hidden_(kind, name.id)) return;
    hidden_.add(visited_);
    if constexpr (!std::is_const_v<Value>) value = otherwise;
  }
  void link(Tie tie, const Kind& kind, const std::string& id, const Span& span) {
    part_is_hidden_ |= link_is_hidden(tie, kind, id, span);
  }
  void link(Tie tie, const Kind& kind, const Name& name) { link(tie, kind, name.id, name.span); }

  // Which parts have been hidden since the last call. It is the empty digest if none has.
  Digest take_hidden() {
    visited_ = 0;
    return std::exchange(hidden_, {});
  }

 private:
  bool link_is_hidden(Tie tie, const Kind& kind, const std::string& id, const Span& span) const {
    if (id.empty()) return false;
    if (on_link_) on_link_(tie, kind, id, span);
    return tie == Tie::hides_with && is_hidden_ && is_hidden_(kind, id);
  }

  template <typename Part>
  bool sees(Part& part) {
    if constexpr (requires { part.audience; }) {
      if (!viewer_.sees(part.audience)) return false;
    }
    const size_t depth = holders_.size();
    if constexpr (!std::is_const_v<Part>) {
      if (on_part_) offer(part);
    }
    const bool holder_is_hidden = std::exchange(part_is_hidden_, false);
    if constexpr (requires { Part::parts(part, *this); }) Part::parts(part, *this);
    holders_.resize(depth);
    return !std::exchange(part_is_hidden_, holder_is_hidden);
  }

  template <typename Part>
  void offer(Part& part) {
    std::vector<std::string> names = part.names();
    std::erase(names, "");
    const std::string own = names.empty() ? "" : names.front();
    if constexpr (requires { part.audience; }) {
      for (std::string& name : names) name = std::string(Part::noun) + " '" + name + "'";
      if (names.empty()) names.emplace_back(Part::noun);
      on_part_({holders_, std::move(names), part.span}, part.audience);
    }
    holders_ += own + '\n';
  }

  // A const list is only looked over.
  template <typename Test, typename List, typename... Beside>
  void keep_if(const Test& is_seen, List& list, Beside&... beside) {
    size_t kept = 0;
    for (size_t i = 0; i < list.size(); ++i) {
      ++visited_;
      if (!is_seen(list[i])) {
        hidden_.add(visited_);
        continue;
      }
      if constexpr (!std::is_const_v<List>) {
        if (kept != i) (list[kept] = std::move(list[i])), ((beside[kept] = std::move(beside[i])), ...);
      }
      ++kept;
    }
    if constexpr (!std::is_const_v<List>) list.resize(kept), (beside.resize(kept), ...);
  }

  const Viewer& viewer_;
  IsHidden is_hidden_;
  OnLink on_link_;
  OnPart on_part_;
  std::string holders_;
  bool part_is_hidden_ = false;
  size_t visited_ = 0;
  Digest hidden_;
};

// Audiences share an item unless some of it is hidden, so the first walk only looks.
template <typename SomeItem>
ItemPointer walk_item(const ItemPointer& item, PartWalk& walk) {
  if constexpr (requires(SomeItem & some) { SomeItem::parts(some, walk); }) {
    const auto& whole = static_cast<const SomeItem&>(*item);
    SomeItem::parts(whole, walk);
    if (walk.take_hidden() == Digest()) return item;
    auto copy = std::make_shared<SomeItem>(whole);
    SomeItem::parts(*copy, walk);
    copy->digest.add(walk.take_hidden());
    return copy;
  }
  return item;
}

template <typename SomeItem>
void offer_parts(Item& item, const PartWalk::OnPart& on_part) {
  const Viewer umpire{std::string(umpire_id)};
  PartWalk walk(umpire, on_part);
  if constexpr (requires(SomeItem & some) { SomeItem::parts(some, walk); })
    SomeItem::parts(static_cast<SomeItem&>(item), walk);
}

}  // namespace muster::game

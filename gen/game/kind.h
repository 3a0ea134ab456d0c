// The kinds of item. Each is declared beside its struct, defined beside its reader, and listed in kind.cpp.
#pragma once

#include <span>
#include <string_view>

#include "game/parts.h"
#include "input/keys.h"

namespace muster::game {

class Loader;
struct Entry;

struct Kind {
  // Two items cannot have one id if they are of one kind, or of kinds that share one of these.
  enum class Namespace { own, rules_language, audiences };

  std::string_view section;  // its heading: "unit_types"
  std::string_view noun;     // "unit type"
  std::string_view help;
  const input::Keys* keys = nullptr;
  void (*read)(Loader&, const Entry&) = nullptr;
  Namespace ids = Namespace::own;
  bool is_listed = false;             // written as [[rules]], and so may have no id
  bool is_callable = false;           // steps can name it
  bool has_rows = false;              // a spreadsheet can give one for each row
  void (*finish)(Loader&) = nullptr;  // adds those that other items give
  // Walks an item's parts. Gives the item itself, or a copy without those that are hidden.
  ItemPointer (*walk)(const ItemPointer&, PartWalk&) = nullptr;
  void (*for_each_part)(Item&, const PartWalk::OnPart&) = nullptr;
};

template <typename SomeItem>
struct KindOf : Kind {
  constexpr explicit KindOf(Kind kind) : Kind(kind) {
    walk = walk_item<SomeItem>;
    for_each_part = offer_parts<SomeItem>;
  }
};

// In the order in which the designer's notes list them.
std::span<const Kind* const> all_kinds();
size_t index_of(const Kind& kind);

// The keys at the top of a kit's file, from which all the others can be reached.
const input::Keys& kit_file_keys();

}  // namespace muster::game

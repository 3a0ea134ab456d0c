// What a task did with a view. A task is a pure function of what it read, so its result holds for as long
// as every one of its reads gives the same digest.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "game/kind.h"

namespace muster::view {

// Chooses among the items that a viewer may see.
using Selector = bool (*)(const game::Viewer&, const game::Item&);

struct Read {
  enum class Of {
    item,         // `kind` and `id`
    public_item,  // the same, as the public sees it
    selection,    // `kind`, or every kind; `select`, or every item
    names,        // those that steps can use
    definition,   // `id`, and all that its steps lead to
    library,      // every definition
    numbering,
    headings,
  };

  Of of = Of::item;
  const game::Kind* kind = nullptr;
  std::string id;
  Selector select = nullptr;

  bool operator==(const Read&) const = default;
  struct Hash {
    size_t operator()(const Read& read) const {
      return Digest::Hash()(
          Digest::of(static_cast<int>(read.of), reinterpret_cast<uintptr_t>(read.kind), read.id));
    }
  };
};
using Reads = std::unordered_map<Read, Digest, Read::Hash>;

// What the checks of the whole kit need to know of each task.
struct Usage {
  std::set<std::string> mentioned;  // the ids that prose, odds tables, examples and the like name
  std::map<std::string, std::vector<bool>> rows;  // of each table that they look up: whether each was reached

  void add_rows(const std::string& table, const std::vector<bool>& reached);
  void merge(const Usage& other);
};

struct Record {
  Diagnostics findings;
  Reads reads;
  Usage usage;
  uint64_t work = 0;
};

}  // namespace muster::view

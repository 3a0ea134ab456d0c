// The inside of a library.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "lang/library.h"
#include "lang/routine.h"

namespace muster::lang {

struct Item {
  enum class Kind { constant, table, modifiers, deck, procedure, broken };

  Kind kind = Kind::broken;
  std::string id;
  bool usable = true;
  bool rolls = false;
  std::vector<Reference> references;

  Value value;  // of a constant, or a deck's cards as a list
  const Table* table = nullptr;
  const ModifierSet* modifiers = nullptr;
  std::shared_ptr<Routine> steps, row_roll, column_roll;
  std::vector<Axis> inputs;
  std::map<std::pair<size_t, size_t>, std::shared_ptr<Routine>> cell_rolls;  // by row, then cell

  // What may run when the item is called.
  std::vector<Routine*> routines() const;
};

struct Items {
  Definitions definitions;
  std::vector<Item> all;
  std::map<std::string, size_t, std::less<>> positions;

  const Item* find(std::string_view id) const {
    const auto found = positions.find(id);
    return found == positions.end() ? nullptr : &all[found->second];
  }
};

}  // namespace muster::lang

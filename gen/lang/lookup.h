// Reading tables and applying modifiers.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lang/definitions.h"

namespace muster::lang {

enum class Along { rows, columns };

// The keys along one side of a table.
std::vector<const Key*> keys_of(const Table& table, Along along);

// Finds the row or column that a value reads. It points into the table.
class KeyIndex {
 public:
  struct Stretch {
    const Interval* interval = nullptr;
    size_t position = 0;
  };

  KeyIndex(const Table& table, Along along);

  // After `clamp` and `between`.
  std::optional<size_t> find(const Value& key) const;
  // The same, but throws Error (off-table) at `place` if there is none.
  size_t read(const Value& key, const Span& place) const;
  const std::vector<const Key*>& keys() const { return keys_; }
  // Every interval of every key, by its lower end.
  const std::vector<Stretch>& stretches() const { return stretches_; }

 private:
  std::optional<size_t> find_number(const Rational& number) const;

  const Table* table_;
  Along along_;
  std::vector<const Key*> keys_;
  std::vector<Stretch> stretches_;
  std::unordered_map<std::string_view, size_t> texts_;
};

// The entries that a list of ids names. Throws Error at `call` if the list is not a legal combination.
std::vector<const Modifier*> chosen_modifiers(const ModifierSet& set, const Value& ids, const Span& call);
// Every add, then every times.
Rational apply_modifiers(const Rational& base, const std::vector<const Modifier*>& chosen);

}  // namespace muster::lang

// A kit's items, parsed and resolved, and steps compiled against them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "lang/definitions.h"

namespace muster::lang {

struct Routine;
struct Items;

// A place where steps name an item of the library.
struct Reference {
  std::string id;
  Span span;
};

// Compiled steps. Cheap to copy. It runs only with the library that compiled it.
class Program {
 public:
  explicit Program(std::shared_ptr<const Routine> routine) : routine_(std::move(routine)) {}

  // The items that the steps themselves name, not those that these name in turn.
  const std::vector<Reference>& references() const;
  const Span& span() const;
  const std::shared_ptr<const Routine>& routine() const { return routine_; }

 private:
  std::shared_ptr<const Routine> routine_;
};

// "range in 5..45 by 5", "mods in fire_modifiers" or "weapon in weapons". A procedure's input may also be a
// bare name.
struct Axis {
  std::string name;
  Span span;
  std::optional<Program> values;           // gives a list: see odds::Engine::values_of
  const ModifierSet* modifiers = nullptr;  // in the library
  std::vector<Reference> references;

  bool has_values() const { return values || modifiers != nullptr; }
};

// Immutable once built, and cheap to copy.
class Library {
 public:
  Library();
  // Reports every fault in the items' steps, inputs and rolls, and rows of the wrong length.
  Library(Definitions definitions, Diagnostics& diagnostics);

  // These give nothing if the text has a fault, which they report, or needs an unusable item, which they
  // do not.
  std::optional<Program> compile(const SourceText& steps, const std::vector<std::string>& parameters,
                                 Diagnostics& diagnostics) const;
  std::optional<Axis> compile_axis(const SourceText& text, Diagnostics& diagnostics) const;
  // The items that some steps name, even if the steps have faults. Empty if they cannot be parsed.
  std::vector<Reference> references_in(const SourceText& steps,
                                       const std::vector<std::string>& parameters = {}) const;

  const Definitions& definitions() const;
  bool contains(std::string_view id) const;
  // Whether the item exists, and neither it nor anything that it needs has a fault.
  bool is_usable(std::string_view id) const;
  // What an item's steps, inputs, rolls and cells name.
  const std::vector<Reference>& references_of(std::string_view id) const;

  // Each gives nothing unless `id` is a usable item of the right kind.
  std::optional<Program> procedure(std::string_view id) const;
  std::optional<Program> row_roll(std::string_view table_id) const;
  std::optional<Program> column_roll(std::string_view table_id) const;
  // The names are there even if the procedure is unusable.
  const std::vector<Axis>& inputs_of(std::string_view procedure_id) const;

  const Items& items() const { return *items_; }

 private:
  std::shared_ptr<const Items> items_;
};

}  // namespace muster::lang

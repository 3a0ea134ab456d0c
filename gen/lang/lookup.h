// Reading tables and applying modifiers.
#pragma once

#include <optional>
#include <vector>

#include "lang/definitions.h"

namespace muster::lang {

// The row or column that a key reads, after `clamp` and `between`.
std::optional<size_t> find_row(const Table& table, const Value& key);
std::optional<size_t> find_column(const Table& table, const Value& key);

// The entries that a list of ids names. Throws Error at `call` if the list is not a legal combination.
std::vector<const Modifier*> chosen_modifiers(const ModifierSet& set, const Value& ids, const Span& call);
// Every add, then every times.
Rational apply_modifiers(const Rational& base, const std::vector<const Modifier*>& chosen);

// The legal combinations of a set, as independent choices: one for each group or ungrouped entry. Each
// option is a list of ids, the first of them empty, and a combination joins one option of each choice.
std::vector<std::vector<Value>> modifier_choices(const ModifierSet& set);

}  // namespace muster::lang

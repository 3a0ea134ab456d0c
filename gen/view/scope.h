// The names that some steps can read beside the kit's own.
#pragma once

#include "game/armies.h"
#include "game/maps.h"

namespace muster::view {

struct Binding {
  std::string name;
  lang::Value value;
  std::string typed;                   // how it prints, if not as its value
  bool is_unknown = false;             // it stands for any value, and prints as its name in capitals
  const game::Prose* prose = nullptr;  // or else this, which is empty for an empty cell
};
using Scope = std::vector<Binding>;

// Adds a name, or replaces its value.
void set_binding(Scope& scope, Binding binding);
// A unit's title, figures, strength, points, lists and stats.
Scope scope_of(const game::Unit& unit);
// Its unit's, with the figure's own name, weight and stats on top.
Scope scope_of(const game::Unit& unit, const game::Figure& figure);

// Its title and stats.
Scope scope_of(const game::Weapon& weapon);
Scope scope_of(const game::Terrain& terrain);
// A record that prints as its title.
lang::Value record_of(const Scope& scope);

std::vector<std::string> names_of(const Scope& scope);
std::vector<lang::Value> values_of(const Scope& scope);

}  // namespace muster::view

// The names that some steps can read beside the kit's own.
#pragma once

#include "game/forces.h"

namespace muster::view {

struct Binding {
  std::string name;
  lang::Value value;
  std::string typed;                   // how it prints, if not as its value
  const game::Prose* prose = nullptr;  // or else this, which is empty for an empty cell
};
using Scope = std::vector<Binding>;

// Adds a name, or replaces its value.
void set_binding(Scope& scope, Binding binding);
// A unit's title, figures, strength, points and stats.
Scope scope_of(const game::Unit& unit);
// Its unit's, with the figure's own name, weight and stats on top.
Scope scope_of(const game::Unit& unit, const game::Figure& figure);

std::vector<std::string> names_of(const Scope& scope);
std::vector<lang::Value> values_of(const Scope& scope);

}  // namespace muster::view

// A game, as the rules language sees it.
#pragma once

#include "game/game.h"
#include "lang/definitions.h"

namespace muster::check {

// A name that steps can read, beside the kit's own.
struct Binding {
  std::string name;
  lang::Value value;
  std::string typed;  // how it prints, if not as its value
};
using Scope = std::vector<Binding>;

// Adds a name, or replaces its value.
void set_binding(Scope& scope, Binding binding);
// A unit's title, figures, strength, points and stats.
Scope scope_of(const game::Unit& unit);
// Its unit's, with the figure's own name, weight and stats on top.
Scope scope_of(const game::Unit& unit, const game::Figure& figure);

// The forces are the records `units`, `unit_types` and `sides`, unless the kit uses those names itself.
// Whatever `whole` has and `visible` lacks counts as broken, so that its name means nothing else.
lang::Definitions definitions_of(const game::Game& visible, const game::Game& whole);

}  // namespace muster::check

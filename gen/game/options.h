#pragma once

#include "game/forces.h"

namespace muster::game {

// Takes one of a type's options for a unit. Throws `unknown-name` or `illegal-roster`. Gives the option.
const Option& take_option(Unit& unit, const Unit& type, const SourceText& name);

}  // namespace muster::game

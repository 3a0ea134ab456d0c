// Tables in which a better row gives worse odds.
#pragma once

#include "odds/engine.h"

namespace muster::check {

// The table must be usable, and its keys sound. Throws Error if a roll cannot be worked out.
void check_monotonic(const lang::Table& table, odds::Engine& engine, Diagnostics& diagnostics);

}  // namespace muster::check

// Keys that cover a roll twice, or not at all.
#pragma once

#include "odds/engine.h"

namespace muster::check {

// Each returns whether the table is free of that fault.
bool check_overlaps(const lang::Table& table, Diagnostics& diagnostics);
// Along each axis that has its own roll. Throws Error if a roll cannot be worked out.
bool check_gaps(const lang::Table& table, odds::Engine& engine, Diagnostics& diagnostics);

}  // namespace muster::check

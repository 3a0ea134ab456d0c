// The rows of a worked example: each die, table and step of the real calculation.
#pragma once

#include "aids/composer.h"
#include "odds/sampler.h"

namespace muster::aids {

// Each says what was done and what it came to, in two cells or one that spans both.
std::vector<doc::Row> example_steps(Composer& composer, const std::vector<odds::Event>& trace);

}  // namespace muster::aids

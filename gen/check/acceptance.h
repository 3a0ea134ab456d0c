// Warnings that the author has chosen to live with.
#pragma once

#include "game/game.h"

namespace muster::check {

// Whether every aid was laid out, and so every warning of layout is among the findings.
enum class Coverage { complete, partial };

// The findings, with each accepted warning made a note, and a warning for each `accept` that fits none.
Diagnostics with_acceptances(const std::vector<Diagnostic>& findings, const game::Game& whole,
                             Coverage coverage);

}  // namespace muster::check

// Folds the lines that an example writes for the turns of a loop.
#pragma once

#include "aids/example_steps.h"

namespace muster::aids {

inline constexpr size_t most_faces_shown = 30;

// The turns that began at `starts`, and run to the last step, share their lines if they all did the same.
bool merge_turns(ExampleSteps& steps, const std::vector<size_t>& starts, size_t fewest);
// Turns that went different ways after one roll each show just those rolls.
bool merge_rolls(ExampleSteps& steps, const std::vector<size_t>& starts);

}  // namespace muster::aids

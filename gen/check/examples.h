#pragma once

#include "view/examples.h"

namespace muster::check {

// Runs it, and reports `example-failed` where it is wrong, as a note under house rules.
std::optional<view::Worked> check_example(view::View& view, const game::Example& example);

}  // namespace muster::check

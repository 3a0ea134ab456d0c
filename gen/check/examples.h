// Running [[examples]].
#pragma once

#include "check/view.h"
#include "odds/sampler.h"

namespace muster::check {

// What an example really comes to, whatever it expects.
struct Worked {
  lang::Value result;  // none where the example asks for a chance or a mean
  std::optional<Rational> chance, mean;
  std::vector<odds::Event> trace;
};

// Reports `example-failed` where the example is wrong, as a note under house rules.
std::optional<Worked> work_example(View& view, const game::Example& example);

}  // namespace muster::check

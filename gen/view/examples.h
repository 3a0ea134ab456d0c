// Running [[examples]].
#pragma once

#include <variant>

#include "view/view.h"

namespace muster::view {

// What an example really comes to, whatever it expects.
struct Worked {
  lang::Value result;  // none where the example asks for a chance or a mean
  std::optional<Rational> chance, mean;
  std::vector<odds::Working> working;
  std::optional<lang::Program> program;  // which that points into
  Scope scope;                           // what its text can read
  std::vector<Worked> stages;
};

// Nothing if its steps have a fault, which is reported. If its dice or its expected value do not suit the
// steps at all, a finding that says so, which is not.
using ExampleOutcome = std::variant<std::monostate, Worked, Diagnostic>;
ExampleOutcome work_example(View& view, const game::Example& example);

bool is_expected(const lang::Value& result, const game::Exercise& exercise);

}  // namespace muster::view

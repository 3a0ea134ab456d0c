// What a workspace's questions share.
#pragma once

#include <optional>
#include <string>

#include "engine/kit.h"
#include "engine/results.h"

namespace muster::engine {

// Those that stop every question.
Diagnostics errors_of(const LoadedKit& kit);
// Something that the user typed, under the name that findings will give it. Throws unless it is UTF-8.
SourceText typed_text(const std::string& name, const std::string& text);

// Puts a question to the umpire's view, unless the kit has errors. `question` gives an optional.
template <typename Value, typename Ask>
Result<Value> ask_umpire(const LoadedKit& kit, const Ask& question) {
  view::Record record{errors_of(kit)};
  if (record.findings.has_errors()) return {std::move(record.findings)};
  view::View view(*kit.model->umpire(), record);
  std::optional<Value> value =
      view.ask({}, [&](view::View& umpire) -> std::optional<Value> { return question(umpire); });
  if (record.findings.has_errors()) value.reset();
  return {std::move(record.findings), std::move(value)};
}

// Runs `work`. If that is exact and too large, its refusal says that there is another way.
template <typename Work>
auto offering_estimate(bool is_exact, const Work& work) {
  try {
    return work();
  } catch (odds::TooLarge& error) {
    error.diagnostic.hint.offers_estimate = is_exact;
    throw;
  }
}

}  // namespace muster::engine

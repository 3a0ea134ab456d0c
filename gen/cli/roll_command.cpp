#include <fmt/format.h>

#include <iostream>
#include <random>

#include "cli/commands.h"
#include "cli/odds_output.h"
#include "cli/roll_trace.h"
#include "cli/session.h"
#include "engine/json.h"

namespace muster::cli {
namespace {

// Short enough to read out across a table.
uint64_t fresh_seed() {
  constexpr unsigned seeds = 1'000'000'000;
  return std::random_device()() % seeds;
}

Exit summarise(Session& session, const engine::RollRequest& request, bool as_json) {
  const engine::Result<odds::Distribution> totals = session.workspace().roll_totals(request);
  if (!session.report(totals.findings) || !totals.value) return Exit::failed;
  if (as_json) {
    std::cout << engine::roll_summary_json(*totals.value, request.seed);
  } else {
    write_roll_summary(std::cout, *totals.value);
    if (request.seed) std::cout << "Seed: " << *request.seed << '\n';
  }
  return Exit::done;
}

}  // namespace

Exit run(const RollOptions& options) {
  const auto session = open_for_question(options.kit, options.steps);
  // Given both, the seed rolls whatever the thrown dice leave.
  const engine::RollRequest request{options.steps, options.dice.value_or(std::vector<int64_t>()),
                                    options.seed || options.dice ? options.seed : fresh_seed(),
                                    options.times};
  if (options.summary) return summarise(*session, request, options.json);
  // Everything is rolled before anything is shown, so that a fault leaves no half-written answer.
  std::vector<std::string> rolls;
  const Diagnostics findings = session->workspace().roll(request, [&](const odds::Sample& sample) {
    rolls.push_back(options.json ? engine::roll_json(sample)
                    : options.times == 1
                        ? trace_text(sample, 0)
                        : fmt::format("Roll {}\n{}", rolls.size() + 1, trace_text(sample, 2)));
    rolls.back().shrink_to_fit();
    return rolls.back().size();
  });
  if (!session->report(findings) || rolls.empty()) return Exit::failed;
  if (options.json) {
    engine::write_rolls_json(request.seed, rolls, [](std::string_view text) { std::cout << text; });
  } else {
    for (const std::string& roll : rolls) std::cout << roll;
    if (request.seed) std::cout << "Seed: " << *request.seed << '\n';
  }
  return Exit::done;
}

}  // namespace muster::cli

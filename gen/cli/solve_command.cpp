#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "cli/commands.h"
#include "cli/odds_output.h"
#include "cli/odds_text.h"
#include "cli/session.h"
#include "engine/json.h"

namespace muster::cli {
namespace {

std::string trial_text(const engine::Trial& trial, bool is_chance) {
  if (!trial.confidence) return figure_text(trial.figure, is_chance, 2);
  return view::estimate_text(trial.figure, is_chance, estimate_places(*trial.confidence, is_chance));
}

// A long list shows only the values around the best.
void write_trials(std::ostream& out, const engine::Solution& solution, const std::string& heading) {
  constexpr size_t most_lines = 11;
  const size_t shown = std::min(solution.tried.size(), most_lines);
  const size_t first =
      std::min(solution.best - std::min(solution.best, most_lines / 2), solution.tried.size() - shown);
  const bool is_chance = solution.is_chance();
  std::vector<std::vector<std::string>> lines = {
      {solution.name, heading, solution.sampling ? "95% interval" : ""}};
  for (size_t i = first; i < first + shown; ++i) {
    const engine::Trial& trial = solution.tried[i];
    lines.push_back({trial.label, trial_text(trial, is_chance),
                     trial.confidence ? range_text(*trial.confidence, is_chance,
                                                   estimate_places(*trial.confidence, is_chance))
                                      : "",
                     i == solution.best ? "← nearest" : ""});
  }
  write_columns(out, lines, solution.tried[0].value.is_number() ? "rrrl" : "lrrl");
}

void write_solution(std::ostream& out, const engine::Solution& solution, const std::string& tally) {
  const bool is_chance = solution.is_chance();
  write_trials(out, solution, is_chance ? "Chance" : tally.empty() ? "Mean" : "Mean " + tally);
  const engine::Trial& best = solution.tried[solution.best];
  out << fmt::format("\n{} = {} comes nearest to {}, with {}.\n", solution.name, best.label,
                     is_chance ? short_decimal(solution.target * 100) + "%" : short_decimal(solution.target),
                     trial_text(best, is_chance));
  const auto [least, most] = std::ranges::minmax_element(solution.tried, {}, &engine::Trial::figure);
  if (solution.target < least->figure || solution.target > most->figure)
    out << fmt::format("Every value tried gives {} than that.\n",
                       solution.target < least->figure ? "more" : "less");
  if (solution.sampling) out << sampling_text(*solution.sampling) << '\n';
}

}  // namespace

Exit run(const SolveOptions& options) {
  // The name that is solved for is not the kit's to give, so the steps are judged with it set.
  const engine::SolveRequest& request = options.request;
  const auto session =
      open_for_question(options.kit, fmt::format("for {} {{\n{}\n}}\n0", request.values, request.steps));
  const engine::Result<engine::Solution> solution = session->workspace().solve(request);
  if (!session->report(solution.findings) || !solution.value) return Exit::failed;
  if (options.json) {
    std::cout << engine::solution_json(*solution.value);
  } else {
    write_solution(std::cout, *solution.value, request.tally);
  }
  return Exit::done;
}

}  // namespace muster::cli

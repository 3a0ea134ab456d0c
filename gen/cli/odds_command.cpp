#include <fmt/format.h>

#include <iostream>

#include "cli/commands.h"
#include "cli/odds_output.h"
#include "cli/session.h"
#include "engine/json.h"
#include "lang/limits.h"

namespace muster::cli {
namespace {

Exit answer_steps(const OddsOptions& options) {
  const auto session = open_for_question(options.kit, options.steps);
  const engine::Result<engine::Odds> answer = session->workspace().odds(options.steps, options.sampling);
  if (!session->report(answer.findings) || !answer.value) return Exit::failed;
  const auto& [odds, place, sampling] = *answer.value;
  if (!sampling) {
    (options.json  ? write_odds_json
     : options.csv ? write_odds_csv
                   : write_odds_chart)(std::cout, odds, odds::Budget(options.kit.max_work), place);
  } else if (options.json) {
    std::cout << engine::estimate_json(odds, *sampling);
  } else if (options.csv) {
    write_estimate_csv(std::cout, odds);
  } else {
    write_estimate_chart(std::cout, odds, *sampling);
  }
  if (odds.uses_default_explosion) {
    (options.json || options.csv ? std::cerr : std::cout << '\n')
        << fmt::format("A die with ! explodes at most {} times. For another depth, write explode(d6, 20).\n",
                       lang::default_explosion_depth);
  }
  return Exit::done;
}

Exit answer_table(const OddsOptions& options) {
  const auto session = open_for_question(options.kit);
  const engine::Result<engine::OddsTable> table =
      session->workspace().odds_table(options.table, options.sampling);
  if (!session->report(table.findings) || !table.value) return Exit::failed;
  if (options.json) {
    std::cout << engine::odds_table_json(*table.value);
  } else if (options.csv) {
    write_table_csv(std::cout, table.value->grid);
  } else {
    write_table_chart(std::cout, *table.value);
  }
  return Exit::done;
}

}  // namespace

Exit run(const OddsOptions& options) {
  return options.table.empty() ? answer_steps(options) : answer_table(options);
}

}  // namespace muster::cli

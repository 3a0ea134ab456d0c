#include <fmt/format.h>

#include <iostream>

#include "base/strings.h"
#include "cli/commands.h"
#include "cli/odds_output.h"
#include "cli/subject.h"
#include "lang/limits.h"
#include "lang/operations.h"

namespace muster::cli {
namespace {

Exit answer_steps(const OddsOptions& options, Subject& subject, Work& work) {
  const std::optional<lang::Program> program = subject.compile(options.steps);
  if (!work.is_sound(subject.findings()) || !program) return Exit::failed;
  const odds::Distribution odds = subject.engine().distribution(*program);
  work.clear_progress();
  if (options.json) {
    write_json(std::cout, odds, work.budget(), program->span());
  } else if (options.csv) {
    write_csv(std::cout, odds, work.budget(), program->span());
  } else {
    write_chart(std::cout, odds, work.budget(), program->span());
  }
  if (odds.uses_default_explosion) {
    (options.json || options.csv ? std::cerr : std::cout << '\n')
        << fmt::format("A die with ! explodes at most {} times. For another depth, write explode(d6, 20).\n",
                       lang::default_explosion_depth);
  }
  return Exit::done;
}

Exit answer_table(const OddsOptions& options, Subject& subject, Work& work) {
  if (!work.is_sound(subject.findings())) return Exit::failed;
  const std::vector<game::OddsTable>& tables = subject.game().odds;
  const game::OddsTable* table = game::find_id(tables, options.table);
  if (table == nullptr) {
    throw Error(Code::unknown_name, {}, fmt::format("the kit has no odds table '{}'", options.table),
                tables.empty() ? "add one under a heading such as [odds.hits_by_range]"
                               : lang::field_hint(options.table, game::ids_of(tables)));
  }
  const std::optional<check::OddsGrid> grid = check::work_out_grid(subject.view(), *table);
  if (!work.is_sound(subject.findings()) || !grid) return Exit::failed;
  if (options.json) {
    write_json(std::cout, *table, *grid);
  } else if (options.csv) {
    write_csv(std::cout, *grid);
  } else {
    write_chart(std::cout, *table, *grid);
  }
  return Exit::done;
}

}  // namespace

Exit run(const OddsOptions& options) {
  Work work(options.kit.max_work);
  const bool wants_table = !options.table.empty();
  Subject subject(options.kit.source, wants_table, work.budget());
  return wants_table ? answer_table(options, subject, work) : answer_steps(options, subject, work);
}

}  // namespace muster::cli

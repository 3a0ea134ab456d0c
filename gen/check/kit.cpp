#include "check/kit.h"

#include <algorithm>

#include "base/strings.h"
#include "check/examples.h"
#include "check/forces.h"
#include "check/maps.h"
#include "check/matches.h"
#include "check/reach.h"
#include "check/rosters.h"
#include "check/unused.h"
#include "game/filter.h"

namespace muster::check {
namespace {

// An `off-table` finding stands at the call, which starts with the table's id.
bool follows_from_gap(const Diagnostic& finding, const MechanicsReport& report) {
  if (finding.code != Code::off_table || !finding.span) return false;
  const std::string_view call = std::string_view(finding.span.file->text).substr(finding.span.begin);
  return report.tables_with_gaps.contains(
      call.substr(0, std::ranges::find_if_not(call, is_word_character) - call.begin()));
}

}  // namespace

void check_whole(const view::Projection& umpire, const MechanicsReport& report, Diagnostics& findings) {
  const game::Game& whole = umpire.model().whole();
  check_called_tables(umpire, report, findings);
  check_totals(whole, umpire.items(), findings);
  check_rosters(whole, umpire.items(), findings);
  check_hiding_stats(whole, findings);
  check_stat_names(whole, findings);
  check_maps(whole, findings);
  check_setups(umpire.items(), findings);
}

void check_leaks(view::Projection& audience, Diagnostics& findings) {
  const game::Game& whole = audience.model().whole();
  const auto hides_some = [&](const game::Kind& kind) {
    return audience.items().list(kind).items().size() != whole.list(kind).items().size();
  };
  if (std::ranges::none_of(game::all_kinds(), [&](const game::Kind* kind) { return hides_some(*kind); }))
    return;
  view::Record record;
  view::View view(audience, record);
  audience.items().for_each_item([&](const game::Item& item) {
    if (item.kind->is_callable) view.admit(audience.model().umpire()->library().references_of(item.id));
  });
  game::for_each_link(audience.items(),
                      [&](game::Tie tie, const game::Kind& kind, const std::string& id, const Span& span) {
                        if (tie == game::Tie::needs && hides_some(kind)) view.find({id, span}, {&kind});
                      });
  findings.merge(record.findings);
}

void check_examples(view::View& view) {
  for (const game::Example* example : view.own(game::kinds::example)) check_example(view, *example);
}

Diagnostics conclude(view::Projection& umpire, const MechanicsReport& report, const view::Usage& usage,
                     Diagnostics findings, Coverage coverage) {
  const game::Game& whole = umpire.model().whole();
  check_uncalled_tables(umpire, report, usage, findings);
  check_unused(whole, umpire.library(), usage.mentioned, findings);
  // A sweep, an odds table and an example may each meet one fault, with different inputs.
  std::set<std::tuple<const SourceFile*, size_t, size_t, Code>> met;
  std::vector<Diagnostic> distinct = findings.all();
  std::erase_if(distinct, [&](const Diagnostic& finding) {
    const Span& span = finding.span;
    const bool is_met_by_running = finding.code == Code::off_table || finding.code == Code::never_ends ||
                                   finding.code == Code::type || finding.code == Code::limit;
    return follows_from_gap(finding, report) ||
           (is_met_by_running && span &&
            !met.emplace(span.file.get(), span.begin, span.end, finding.code).second);
  });
  return with_acceptances(distinct, whole, coverage);
}

}  // namespace muster::check

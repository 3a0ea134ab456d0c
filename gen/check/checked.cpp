#include "check/checked.h"

#include "check/forces.h"
#include "check/secrecy.h"
#include "check/unused.h"

namespace muster::check {

Checked::Checked(game::Game whole, odds::Budget& budget, Diagnostics& diagnostics)
    : whole_(std::move(whole)), context_{whole_, budget, diagnostics} {
  context_.umpire = &views_.emplace_back(context_, game::Viewer{std::string(game::umpire_id)});
}

View& Checked::view_for(const game::Viewer& viewer) {
  for (View& view : views_) {
    if (view.viewer().id == viewer.id) return view;
  }
  return views_.emplace_back(context_, viewer);
}

void Checked::check_rules() {
  mechanics_.emplace(umpire()).check();
  check_totals(whole_, context_.diagnostics);
  check_stat_names(whole_, context_.diagnostics);
  check_placements(whole_, context_.diagnostics);
  for (const game::Viewer& viewer : whole_.viewers()) check_leaks(view_for(viewer), umpire().library());
}

void Checked::conclude(Layout layout) {
  Diagnostics& diagnostics = context_.diagnostics;
  std::vector<View*> views;
  for (View& view : views_) views.push_back(&view);
  if (mechanics_) mechanics_->check_uncalled_tables(views);
  check_unused(whole_, umpire().library(), mentioned(), diagnostics);
  // A sweep, an odds table and an example may each meet one fault, with different inputs.
  std::set<std::tuple<const SourceFile*, size_t, size_t, Code>> met;
  std::vector<Diagnostic> findings = diagnostics.all();
  std::erase_if(findings, [&](const Diagnostic& finding) {
    const Span& span = finding.span;
    const bool is_met_by_running = finding.code == Code::off_table || finding.code == Code::never_ends ||
                                   finding.code == Code::type || finding.code == Code::limit;
    return (mechanics_ && mechanics_->follows_from_gap(finding)) ||
           (is_met_by_running && span &&
            !met.emplace(span.file.get(), span.begin, span.end, finding.code).second);
  });
  diagnostics = with_acceptances(findings, whole_, layout);
}

}  // namespace muster::check

#include "check/checked.h"

#include "check/forces.h"
#include "check/secrecy.h"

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
  check_totals(whole_, context_.diagnostics);
  check_placements(whole_, context_.diagnostics);
  for (const game::Viewer& viewer : whole_.viewers()) check_leaks(view_for(viewer), umpire().library());
}

}  // namespace muster::check

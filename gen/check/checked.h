// A game with a view for each audience, and the checks that need no pages.
#pragma once

#include <deque>

#include "check/acceptance.h"
#include "check/mechanics.h"
#include "check/view.h"

namespace muster::check {

class Checked {
 public:
  // Makes only the umpire's view, which is all that a question about the odds needs.
  Checked(game::Game whole, odds::Budget& budget, Diagnostics& diagnostics);
  Checked(const Checked&) = delete;
  Checked& operator=(const Checked&) = delete;

  const game::Game& whole() const { return whole_; }
  View& umpire() { return *context_.umpire; }
  View& view_for(const game::Viewer& viewer);
  const std::set<std::string>& mentioned() const { return context_.mentioned; }

  // Tables, sweeps, totals, maps and calls to secrets. Odds tables, examples and prose are checked as each
  // audience's aids are made from them.
  void check_rules();
  // Last of all, once the aids are made and laid out: finds what nothing uses, drops findings that only
  // repeat another, and applies each `accept`.
  void conclude(Layout layout);

 private:
  game::Game whole_;
  Context context_;
  std::deque<View> views_;
  std::optional<MechanicsChecker> mechanics_;
};

}  // namespace muster::check

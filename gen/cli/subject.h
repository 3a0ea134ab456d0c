// What `odds`, `roll` and `diff` put their questions to: a kit as its umpire sees it, or no kit at all.
#pragma once

#include <optional>

#include "check/checked.h"
#include "cli/options.h"
#include "cli/terminal.h"

namespace muster::cli {

// One command's budget, which shows its progress on a terminal.
class Work {
 public:
  explicit Work(double factor);

  odds::Budget& budget() { return budget_; }
  // Reports the errors among the findings, and returns whether there were none.
  bool is_sound(const Diagnostics& findings);
  void clear_progress() { progress_.clear(); }

 private:
  odds::Budget budget_;
  Progress progress_;
};

class Subject {
 public:
  // With no path, the kit is the current folder. Unless it is `needed` or has house rules, steps may do
  // without.
  Subject(game::KitSource source, bool needed, odds::Budget& budget);

  const Diagnostics& findings() const { return findings_; }
  // These need a kit that loaded without errors.
  const game::Game& game() const { return checked_->whole(); }
  check::View& view() { return checked_->umpire(); }

  odds::Engine& engine() { return checked_ ? view().engine() : bare_engine_; }
  // Nothing if the kit or the steps have errors, which are then among the findings.
  std::optional<lang::Program> compile(const std::string& steps);

 private:
  void load(const game::KitSource& source);
  void choose_kit(const SourceText& steps);

  bool is_optional_ = false;
  Diagnostics findings_;
  std::unique_ptr<check::Checked> checked_;
  odds::Engine bare_engine_;
};

}  // namespace muster::cli

// The checks of tables, procedures and modifiers.
#pragma once

#include <map>
#include <set>

#include "check/sweep.h"
#include "check/view.h"

namespace muster::check {

class MechanicsChecker {
 public:
  explicit MechanicsChecker(View& umpire);

  // Keys, orders, sweeps, and the rows and modifiers that the sweeps show to be idle.
  void check();
  // For once the views have worked out all that they print: a table that no procedure calls may still be read
  // there with a modifier.
  void check_uncalled_tables(const std::vector<View*>& views);
  // Whether a finding only follows from a gap that is already reported.
  bool follows_from_gap(const Diagnostic& finding) const;

 private:
  void check_table(const lang::Table& table);
  // After an error, the items that steps which could not be read may call.
  std::set<std::string> called_unseen() const;
  // Whether everything that the item's users can ask of it has been tried.
  bool is_fully_tried(const std::string& id, const std::set<std::string>& unseen) const;
  void check_called_table(const lang::Table& table, const std::set<std::string>& unseen);
  void check_modifiers(const lang::ModifierSet& set);
  bool is_swept_over(const lang::ModifierSet& set, const std::string& procedure) const;

  const game::Game& game_;
  odds::Engine& engine_;
  Diagnostics& diagnostics_;
  std::map<std::string, std::set<std::string>> users_;  // the other procedures and tables that name each item
  std::map<std::string, Sweep> sweeps_;
  std::vector<const lang::Table*> sound_tables_;
  std::set<std::string, std::less<>> tables_with_gaps_;
};

}  // namespace muster::check

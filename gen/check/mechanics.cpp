#include "check/mechanics.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "check/matches.h"
#include "check/monotonic.h"
#include "check/table_keys.h"

namespace muster::check {
namespace {

class MechanicsChecker {
 public:
  // The engine is its own, so that the rows which it reaches are those of the sweeps alone.
  explicit MechanicsChecker(view::View& umpire)
      : view_(umpire),
        allowance_(umpire.allowance()),
        engine_(umpire.library({&game::kinds::table, &game::kinds::modifiers, &game::kinds::procedure}),
                allowance_.budget()),
        diagnostics_(umpire.diagnostics()),
        users_(users_in(engine_.library())) {}

  MechanicsReport check() && {
    const lang::Definitions& definitions = engine_.library().definitions();
    for (const lang::Table& table : definitions.tables)
      allowance_.question([&] { return diagnostics_.attempt([&] { check_table(table); }); });
    for (const lang::Procedure& procedure : definitions.procedures) check_procedure(procedure);
    for (auto& [table, rows] : report_.rows_swept) rows = engine_.rows_reached(table);
    for (const lang::ModifierSet& set : definitions.modifier_sets) check_modifiers(set);
    return std::move(report_);
  }

 private:
  void check_table(const lang::Table& table) {
    const bool is_clear = check_overlaps(table, diagnostics_);
    if (!engine_.library().is_usable(table.id) || allowance_.is_used_up()) return;
    if (!check_gaps(table, engine_, diagnostics_)) {
      report_.tables_with_gaps.insert(table.id);
    } else if (is_clear) {
      report_.rows_swept[table.id];
      check_order(table, diagnostics_);
      check_monotonic(table, engine_, diagnostics_);
    }
  }

  void check_procedure(const lang::Procedure& procedure) {
    if (const auto program = engine_.library().procedure(procedure.id)) view_.advise_on(*program);
    Sweep& swept = sweeps_[procedure.id] = {Sweep::Extent::partial};
    if (!allowance_.is_used_up())
      swept = allowance_.question([&] { return sweep(procedure, engine_, diagnostics_); });
    report_.sweeps[procedure.id] = swept.extent;
  }

  bool is_swept_over(const lang::ModifierSet& set, const std::string& procedure) const {
    const std::vector<lang::Axis>& inputs = engine_.library().inputs_of(procedure);
    const auto swept = sweeps_.find(procedure);
    return swept != sweeps_.end() && swept->second.extent == Sweep::Extent::complete &&
           std::ranges::find(inputs, &set, &lang::Axis::modifiers) != inputs.end();
  }

  void check_modifiers(const lang::ModifierSet& set) {
    check_groups(set, diagnostics_);
    const std::set<std::string>& users = users_[set.id];
    const bool is_fully_swept = !users.empty() && std::ranges::all_of(users, [&](const std::string& user) {
      return is_swept_over(set, user);
    });
    for (const lang::Modifier& entry : set.entries) {
      const auto is_moved = [&](const std::string& user) {
        return sweeps_.at(user).effective.contains(&entry);
      };
      if (entry.add == 0 && entry.times == 1) {
        diagnostics_.add(Code::no_effect, entry.span,
                         fmt::format("the modifier '{}' changes nothing", entry.id),
                         "give it `add` or `times`, or keep it with accept = { no-effect = \"why\" }");
      } else if (is_fully_swept && std::ranges::none_of(users, is_moved)) {
        diagnostics_.add(
            Code::no_effect, entry.span,
            fmt::format("the modifier '{}' never changes the odds of {}, whatever the other inputs", entry.id,
                        quoted_names(users)),
            "it may be lost in rounding, or at the end of a table; or keep it with accept = { no-effect = "
            "\"why\" }");
      }
    }
  }

  view::View& view_;
  view::Allowance& allowance_;
  odds::Engine engine_;
  Diagnostics& diagnostics_;
  Users users_;
  std::map<std::string, Sweep> sweeps_;
  MechanicsReport report_;
};

}  // namespace

MechanicsReport check_mechanics(view::View& umpire) { return MechanicsChecker(umpire).check(); }

Users users_in(const lang::Library& library) {
  Users users;
  const auto add_uses = [&](const std::string& user) {
    for (const lang::Reference& used : library.references_of(user)) {
      if (used.id != user) users[used.id].insert(user);
    }
  };
  for (const lang::Procedure& procedure : library.definitions().procedures) add_uses(procedure.id);
  for (const lang::Table& table : library.definitions().tables) add_uses(table.id);
  return users;
}

std::string quoted_names(const std::set<std::string>& names) {
  constexpr size_t most_named = 4;
  if (names.size() > most_named) return "any procedure";
  std::vector<std::string> quoted;
  for (const std::string& name : names) quoted.push_back("'" + name + "'");
  return join_words(quoted, "or");
}

}  // namespace muster::check

#include "check/mechanics.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "check/monotonic.h"
#include "check/table_keys.h"
#include "check/unread.h"
#include "lang/lookup.h"

namespace muster::check {
namespace {

void report_unreached(const lang::Table& table, const std::vector<bool>& reached, const std::string& by_what,
                      Diagnostics& diagnostics) {
  for (size_t row = 0; row < reached.size(); ++row) {
    if (reached[row]) continue;
    const lang::Key& key = table.rows[row].key;
    diagnostics.add(
        Code::unreachable_row, key.span,
        fmt::format("row '{}' of '{}' is never reached by {}", key.text, table.id, by_what),
        fmt::format(R"({}, or keep the row with accept = {{ unreachable-row = "why" }})",
                    key.is_text() ? fmt::format("let an input try every row, as in \"kind in {}\"", table.id)
                                  : "check the die and its modifiers"));
  }
}

std::string quoted_names(const std::set<std::string>& names) {
  constexpr size_t most_named = 4;
  if (names.size() > most_named) return "any procedure";
  std::vector<std::string> quoted;
  for (const std::string& name : names) quoted.push_back("'" + name + "'");
  return join_words(quoted, "or");
}

}  // namespace

MechanicsChecker::MechanicsChecker(View& umpire)
    : game_(umpire.game()), engine_(umpire.engine()), diagnostics_(umpire.diagnostics()) {
  const auto add_uses = [&](const std::string& user) {
    for (const lang::Reference& used : engine_.library().references_of(user)) {
      if (used.id != user) users_[used.id].insert(user);
    }
  };
  for (const lang::Procedure& procedure : engine_.library().definitions().procedures) add_uses(procedure.id);
  for (const lang::Table& table : engine_.library().definitions().tables) add_uses(table.id);
}

void MechanicsChecker::check() {
  const lang::Definitions& definitions = engine_.library().definitions();
  for (const lang::Table& table : definitions.tables) diagnostics_.attempt([&] { check_table(table); });
  MatchChecker matches;
  for (const lang::Procedure& procedure : definitions.procedures) {
    if (const auto program = engine_.library().procedure(procedure.id))
      matches.check(*program, engine_.library(), diagnostics_);
    sweeps_[procedure.id] = sweep(procedure, engine_, diagnostics_);
  }
  const std::set<std::string> unseen = called_unseen();
  for (const lang::Table* table : sound_tables_) check_called_table(*table, unseen);
  for (const lang::ModifierSet& set : definitions.modifier_sets) check_modifiers(set);
}

void MechanicsChecker::check_table(const lang::Table& table) {
  const bool is_clear = check_overlaps(table, diagnostics_);
  if (!engine_.library().is_usable(table.id) || engine_.budget().is_used_up()) return;
  if (!check_gaps(table, engine_, diagnostics_)) {
    tables_with_gaps_.insert(table.id);
  } else if (is_clear) {
    sound_tables_.push_back(&table);
    check_order(table, diagnostics_);
    check_monotonic(table, engine_, diagnostics_);
  }
}

std::set<std::string> MechanicsChecker::called_unseen() const {
  const auto hides_calls = [](const Diagnostic& finding) {
    return finding.code == Code::syntax || finding.code == Code::limit || finding.code == Code::unknown_name;
  };
  if (std::ranges::none_of(diagnostics_.all(), hides_calls) && engine_.library().definitions().broken.empty())
    return {};
  return called_elsewhere(game_, engine_.library(), diagnostics_);
}

bool MechanicsChecker::is_fully_tried(const std::string& id, const std::set<std::string>& unseen) const {
  std::set<std::string> seen = {id};
  std::vector<std::string> waiting = {id};
  bool is_swept_at_all = false;
  while (!waiting.empty()) {
    const auto users = users_.find(waiting.back());
    waiting.pop_back();
    if (users == users_.end() || unseen.contains(users->first)) return false;
    for (const std::string& user : users->second) {
      const auto swept = sweeps_.find(user);
      const Sweep::Extent extent = swept == sweeps_.end() ? Sweep::Extent::unswept : swept->second.extent;
      if (extent == Sweep::Extent::partial) return false;
      is_swept_at_all |= extent == Sweep::Extent::complete;
      if (extent == Sweep::Extent::unswept && seen.insert(user).second) waiting.push_back(user);
    }
  }
  return is_swept_at_all;
}

void MechanicsChecker::check_called_table(const lang::Table& table, const std::set<std::string>& unseen) {
  const std::vector<bool> reached = engine_.rows_reached(table.id);
  if (std::ranges::count(reached, true) == 0 || !is_fully_tried(table.id, unseen)) return;
  report_unreached(table, reached, quoted_names(users_.at(table.id)) + ", whatever the inputs and rolls",
                   diagnostics_);
}

void MechanicsChecker::check_uncalled_tables(const std::vector<View*>& views) {
  const std::set<std::string> unseen = called_unseen();
  for (const lang::Table* table : sound_tables_) {
    const std::optional<lang::Program> roll = engine_.library().row_roll(table->id);
    if (!roll || users_.contains(table->id) || unseen.contains(table->id)) continue;
    diagnostics_.attempt([&] {
      std::vector<bool> reached(table->rows.size());
      const lang::KeyIndex index(*table, lang::Along::rows);
      for (const odds::Outcome& face : engine_.distribution(*roll).outcomes)
        reached[index.read(face.value, roll->span())] = true;
      for (View* view : views) {
        const std::vector<bool> read = view->engine().rows_reached(table->id);
        for (size_t row = 0; row < read.size(); ++row) reached[row] = reached[row] || read[row];
      }
      report_unreached(*table, reached, fmt::format("a roll of {}", trim(table->roll.text())), diagnostics_);
    });
  }
}

bool MechanicsChecker::is_swept_over(const lang::ModifierSet& set, const std::string& procedure) const {
  const std::vector<lang::Axis>& inputs = engine_.library().inputs_of(procedure);
  const auto swept = sweeps_.find(procedure);
  return swept != sweeps_.end() && swept->second.extent == Sweep::Extent::complete &&
         std::ranges::find(inputs, &set, &lang::Axis::modifiers) != inputs.end();
}

void MechanicsChecker::check_modifiers(const lang::ModifierSet& set) {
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

bool MechanicsChecker::follows_from_gap(const Diagnostic& finding) const {
  if (finding.code != Code::off_table || !finding.span) return false;
  const std::string_view call = std::string_view(finding.span.file->text).substr(finding.span.begin);
  return tables_with_gaps_.contains(
      call.substr(0, std::ranges::find_if_not(call, is_word_character) - call.begin()));
}

}  // namespace muster::check

#include "check/reach.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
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

// After an error, the items that steps which could not be read may call.
std::set<std::string> called_unseen(const view::Projection& umpire, const Diagnostics& findings) {
  const auto hides_calls = [](const Diagnostic& finding) {
    return finding.code == Code::syntax || finding.code == Code::limit || finding.code == Code::unknown_name;
  };
  if (std::ranges::none_of(findings.all(), hides_calls) && umpire.library().definitions().broken.empty())
    return {};
  return called_elsewhere(umpire.model().whole(), umpire.library(), findings);
}

// Whether everything that the item's users can ask of it has been tried.
bool is_fully_tried(const std::string& id, const Users& all_users, const MechanicsReport& report,
                    const std::set<std::string>& unseen) {
  std::set<std::string> seen = {id};
  std::vector<std::string> waiting = {id};
  bool is_swept_at_all = false;
  while (!waiting.empty()) {
    const auto users = all_users.find(waiting.back());
    waiting.pop_back();
    if (users == all_users.end() || unseen.contains(users->first)) return false;
    for (const std::string& user : users->second) {
      const auto swept = report.sweeps.find(user);
      const Sweep::Extent extent = swept == report.sweeps.end() ? Sweep::Extent::unswept : swept->second;
      if (extent == Sweep::Extent::partial) return false;
      is_swept_at_all |= extent == Sweep::Extent::complete;
      if (extent == Sweep::Extent::unswept && seen.insert(user).second) waiting.push_back(user);
    }
  }
  return is_swept_at_all;
}

}  // namespace

void check_called_tables(const view::Projection& umpire, const MechanicsReport& report,
                         Diagnostics& findings) {
  const Users users = users_in(umpire.library());
  const std::set<std::string> unseen = called_unseen(umpire, findings);
  for (const auto& [id, reached] : report.rows_swept) {
    if (std::ranges::count(reached, true) == 0 || !is_fully_tried(id, users, report, unseen)) continue;
    report_unreached(umpire.items().get(game::kinds::table, id)->rule, reached,
                     quoted_names(users.at(id)) + ", whatever the inputs and rolls", findings);
  }
}

void check_uncalled_tables(view::Projection& umpire, const MechanicsReport& report, const view::Usage& usage,
                           Diagnostics& findings) {
  const Users users = users_in(umpire.library());
  const std::set<std::string> unseen = called_unseen(umpire, findings);
  view::Record record;
  view::View view(umpire, record);
  for (const game::Table& table : view.all(game::kinds::table)) {
    if (!report.rows_swept.contains(table.id) || users.contains(table.id) || unseen.contains(table.id))
      continue;
    const auto roll = view.odds_of_roll(table, lang::Along::rows);
    if (!roll) continue;
    std::vector<bool> reached = usage.rows.contains(table.id) ? usage.rows.at(table.id) : std::vector<bool>();
    reached.resize(table.rule.rows.size());
    const lang::KeyIndex index(table.rule, lang::Along::rows);
    findings.attempt([&] {
      for (const odds::Outcome& face : roll->outcomes)
        reached[index.read(face.value, table.rule.roll.span())] = true;
      report_unreached(table.rule, reached, fmt::format("a roll of {}", trim(table.rule.roll.text())),
                       findings);
    });
  }
}

}  // namespace muster::check

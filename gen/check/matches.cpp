#include "check/matches.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/strings.h"

namespace muster::check {
namespace {

using lang::Value;

// Whether one word is the other with a letter added or dropped, or in other capitals. Short names, and those
// such as "range" and "range2", are often alike on purpose.
bool is_slip_for(const std::string& one, const std::string& other) {
  constexpr size_t shortest = 4;
  const bool is_longer = one.size() > other.size();
  std::string longer = lower_case(is_longer ? one : other);
  const std::string shorter = lower_case(is_longer ? other : one);
  if (longer == shorter) return true;
  if (shorter.size() < shortest || longer.size() != shorter.size() + 1) return false;
  const size_t extra = std::ranges::mismatch(longer, shorter).in1 - longer.begin();
  return is_letter(longer[extra]) && longer.erase(extra, 1) == shorter;
}

}  // namespace

void check_order(const lang::Table& table, Diagnostics& diagnostics) {
  constexpr size_t most_reports = 5;
  if (table.order.empty() || table.fields.size() > 1) return;
  std::set<Value> met(table.order.begin(), table.order.end());
  met.insert({Value(), Value::text("")});
  const size_t sound = met.size();
  for (const lang::Row& row : table.rows) {
    for (const lang::Cell& cell : row.cells) {
      if (met.size() == sound + most_reports || !met.insert(cell.value).second) continue;
      diagnostics.add(Code::no_match, cell.span,
                      fmt::format("{} is not in the order of '{}'", lang::brief_text(cell.value), table.id),
                      "mend the cell or add it to `order`, so that its row can be compared with the others");
    }
  }
}

void check_groups(const lang::ModifierSet& set, Diagnostics& diagnostics) {
  constexpr size_t most_groups_judged = 50;
  std::vector<std::string> earlier;
  for (const lang::Modifier& entry : set.entries) {
    if (earlier.size() == most_groups_judged) return;
    if (entry.group.empty() || std::ranges::count(earlier, entry.group) > 0) continue;
    const auto alike =
        std::ranges::find_if(earlier, [&](const auto& other) { return is_slip_for(entry.group, other); });
    const auto is_alone = [&](const std::string& group) {
      return std::ranges::count(set.entries, group, &lang::Modifier::group) == 1;
    };
    if (alike != earlier.end() && (is_alone(entry.group) || is_alone(*alike))) {
      diagnostics.add(Code::no_match, entry.span,
                      fmt::format("the groups '{}' and '{}' differ, so a modifier of each can apply", *alike,
                                  entry.group),
                      "if they are one group, spell them alike");
    }
    earlier.push_back(entry.group);
  }
}

void check_stat_names(const game::Game& whole, Diagnostics& diagnostics) {
  constexpr size_t most_stats_judged = 1000;
  std::set<std::string> judged;
  for (const game::StatKind& kind : whole.all(game::kinds::stat)) judged.insert(kind.id);
  for (const game::Unit& unit : whole.all(game::kinds::unit)) {
    for (const game::Stat& stat : unit.stats) {
      if (judged.size() > most_stats_judged || !judged.insert(stat.id).second) continue;
      const auto meant = std::ranges::find_if(
          whole.all(game::kinds::stat), [&](const auto& kind) { return is_slip_for(stat.id, kind.id); });
      if (meant == whole.all(game::kinds::stat).end() || game::find_id(unit.stats, meant->id) != nullptr)
        continue;
      diagnostics.add(Code::no_match, stat.span, fmt::format("there is no stat '{}' under [stats]", stat.id),
                      did_you_mean(stat.id, {meant->id}));
    }
  }
}

}  // namespace muster::check

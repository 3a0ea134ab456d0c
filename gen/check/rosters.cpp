#include "check/rosters.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"

namespace muster::check {
namespace {

std::string range_of(const game::Roster::Limit& limit) {
  if (!limit.most) return fmt::format("needs at least {}", limit.least);
  if (limit.least == *limit.most) return fmt::format("needs {}", limit.least);
  return limit.least == 0 ? fmt::format("may have {}", *limit.most)
                          : fmt::format("needs {} to {}", limit.least, *limit.most);
}

// A limit on what no type is would always be met, or never.
bool is_known(const game::Roster::Limit& limit, const game::Items& items, Diagnostics& diagnostics) {
  std::vector<std::string> names;
  for (const game::Unit& type : items.all(game::kinds::unit_type)) {
    names.insert(names.end(), type.keywords.begin(), type.keywords.end());
    names.push_back(type.id);
  }
  for (const game::Roster& roster : items.all(game::kinds::roster)) {
    for (const game::Unit& unit : roster.units)
      names.insert(names.end(), unit.keywords.begin(), unit.keywords.end());
  }
  if (std::ranges::count(names, name_key(limit.keyword), name_key) > 0) return true;
  diagnostics.add(Code::unknown_name, limit.span,
                  fmt::format("no unit type has the keyword '{}'", limit.keyword),
                  did_you_mean(limit.keyword, names, "name one of the types' `keywords`, or a type's id"));
  return false;
}

}  // namespace

void check_rosters(const game::Game& game, const game::Items& items, Diagnostics& diagnostics) {
  const auto report = [&](const Span& place, std::string message, Hint hint, bool is_advice = false) {
    diagnostics.add({Code::illegal_roster, place, std::move(message), std::move(hint),
                     game.house_rules || is_advice ? Severity::note : Severity::error});
  };
  for (const game::Roster& roster : items.all(game::kinds::roster)) {
    if (roster.broken) continue;
    if (const Rational points = roster.totals().points;
        roster.max_points && points > roster.max_points->value) {
      report(roster.max_points->span,
             fmt::format("{} has {} points, and may have {}", roster.id, typeset_number(points),
                         typeset_number(roster.max_points->value)),
             "drop a unit or an upgrade, or raise `max_points`", roster.is_limit_imported);
    }
    for (const game::Roster::Limit& limit : roster.limits) {
      const auto count =
          std::ranges::count_if(roster.units, [&](const game::Unit& unit) { return limit.counts(unit); });
      if (!is_known(limit, items, diagnostics) ||
          (count >= limit.least && count <= limit.most.value_or(count)))
        continue;
      report(limit.span,
             fmt::format("{} has {}, and {}", roster.id, counted(count, limit.keyword + " unit"),
                         range_of(limit)),
             "change its units, or the limit");
    }
  }
}

}  // namespace muster::check

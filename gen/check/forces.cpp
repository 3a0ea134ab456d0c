#include "check/forces.h"

#include <fmt/format.h>

#include <algorithm>

namespace muster::check {
namespace {

void check_total(const game::Game& game, const game::Item& item,
                 const std::optional<game::StatedTotal>& stated, const Rational& sum, std::string_view what,
                 Diagnostics& diagnostics) {
  if (!stated || stated->value == sum || item.broken) return;
  Diagnostic finding{
      Code::wrong_total, stated->span,
      fmt::format("'{}' has {} {}, not {}", item.id, sum.get_str(), what, stated->value.get_str()),
      "mend the list or the total"};
  if (game.house_rules) finding.severity = Severity::note;
  diagnostics.add(std::move(finding));
}

}  // namespace

void check_totals(const game::Game& game, const game::Items& items, Diagnostics& diagnostics) {
  if (!game.lost.empty() || std::ranges::any_of(game.all(game::kinds::unit), &game::Item::broken)) return;
  for (const game::Side& side : game.all(game::kinds::side)) {
    const game::ForceTotals totals = game::totals_of(items.all(game::kinds::unit), side.id);
    check_total(game, side, side.figures, totals.figures, "figures", diagnostics);
    check_total(game, side, side.points, totals.points, "points", diagnostics);
  }
  for (const game::PieceSet& deck : game.all(game::kinds::deck))
    check_total(game, deck, deck.total, deck.count(), "cards", diagnostics);
  for (const game::PieceSet& set : game.all(game::kinds::counters))
    check_total(game, set, set.total, set.count(), "counters", diagnostics);
}

void check_hiding_stats(const game::Game& game, Diagnostics& diagnostics) {
  for (const game::Unit& unit : game.all(game::kinds::unit)) {
    for (const game::Stat& stat : unit.stats) {
      const bool hides_figures =
          stat.id == "figures" && stat.value != lang::Value::number(unit.figures.size());
      if (!hides_figures && !(stat.id == "points" && unit.points != 0)) continue;
      diagnostics.add(
          Code::no_match, stat.span,
          fmt::format("steps read this stat as the unit's {0}, but totals count its own `{0}`", stat.id),
          fmt::format("rename the stat, or write {} = … beside `stats`", stat.id));
    }
  }
}

}  // namespace muster::check

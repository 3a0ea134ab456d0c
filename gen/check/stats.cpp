#include "check/stats.h"

#include <algorithm>

namespace muster::check {
namespace {

class StatWorker {
 public:
  StatWorker(View& view, const game::Game& game) : view_(view), kinds_(game.stats) {}

  bool worked() const { return worked_; }

  void work_out(game::Unit& unit) {
    if (unit.broken) return;
    fill(unit.stats, {}, [&] { return scope_of(unit); });
    for (game::Figure& figure : unit.figures) {
      if (!figure.stats.empty()) fill(figure.stats, unit.stats, [&] { return scope_of(unit, figure); });
    }
  }

  // A stat that suits no unit at all has a fault, which compiling it again reports.
  void report_unfit(const game::Unit& any_unit) {
    for (const game::StatKind& kind : kinds_) {
      if (!kind.of.empty() && !fitted_.contains(kind.id))
        view_.compile(kind.of, names_of(scope_of(any_unit)));
    }
  }

 private:
  void fill(game::Stats& stats, const game::Stats& inherited, const std::function<Scope()>& scope) {
    for (game::Stat& stat : stats) {
      if (!stat.of.empty()) set(stat, scope());
    }
    for (const game::StatKind& kind : kinds_) {
      if (kind.of.empty() || kind.broken) continue;
      Diagnostics lacking;
      view_.library().compile(kind.of, names_of(scope()), lacking);
      if (lacking.has_errors()) continue;
      fitted_.insert(kind.id);
      const game::Stat* shared = game::find_id(inherited, kind.id);
      const bool given =
          game::find_id(stats, kind.id) != nullptr || (shared != nullptr && shared->of.empty());
      if (given) continue;
      game::Stat stat{
          .id = kind.id, .span = kind.span, .of = kind.of, .audience = kind.audience, .origin = kind.origin};
      set(stat, scope());
      if (shared == nullptr || shared->value != stat.value) stats.push_back(std::move(stat));
    }
    std::erase_if(stats, [](const game::Stat& stat) { return stat.value.is_none(); });
  }

  void set(game::Stat& stat, const Scope& scope) {
    stat.value = view_.value_of(stat.of, scope).value_or(lang::Value());
    worked_ = true;
  }

  View& view_;
  const std::vector<game::StatKind>& kinds_;
  std::set<std::string> fitted_;
  bool worked_ = false;
};

}  // namespace

bool work_out_stats(View& view, game::Game& game) {
  StatWorker worker(view, game);
  for (game::Unit& type : game.unit_types) worker.work_out(type);
  for (game::Unit& unit : game.units) worker.work_out(unit);
  const bool all_known = view.viewer().is_umpire() && std::ranges::none_of(game.units, &game::Item::broken);
  if (all_known && !game.units.empty()) worker.report_unfit(game.units.front());
  return worker.worked();
}

}  // namespace muster::check

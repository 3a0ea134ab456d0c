#include "view/stats.h"

#include <algorithm>

namespace muster::view {
namespace {

class StatWorker {
 public:
  StatWorker(View& view, const game::ItemList& kinds)
      : view_(view), kinds_(kinds), kinds_digest_(kinds.digest()) {}

  game::ItemPointer worked_out(const game::ItemPointer& item) {
    const auto& written = static_cast<const game::Unit&>(*item);
    if (written.broken || !has_steps(written)) return item;
    auto unit = std::make_shared<game::Unit>(written);
    fill(unit->stats, {}, unit->digest, [&] { return scope_of(*unit); });
    for (game::Figure& figure : unit->figures) {
      if (!figure.stats.empty())
        fill(figure.stats, unit->stats, unit->digest, [&] { return scope_of(*unit, figure); });
    }
    return unit;
  }

  // A stat that suits no unit at all has a fault, which compiling it again reports.
  void report_unfit(const game::Unit& any_unit) {
    for (const game::StatKind& kind : kinds_) {
      if (!kind.of.empty() && !fitted_.contains(kind.id))
        view_.compile(kind.of, names_of(scope_of(any_unit)));
    }
  }

 private:
  bool has_steps(const game::Unit& unit) const {
    const auto in_any = [](const auto& stats) {
      return std::ranges::any_of(stats, [](const auto& stat) { return !stat.of.empty(); });
    };
    return in_any(kinds_) || in_any(unit.stats) ||
           std::ranges::any_of(unit.figures, in_any, &game::Figure::stats);
  }

  void fill(game::Stats& stats, const game::Stats& inherited, Digest& digest,
            const std::function<Scope()>& scope) {
    for (game::Stat& stat : stats) {
      if (!stat.of.empty()) set(stat, scope());
    }
    for (const game::StatKind& kind : kinds_) {
      if (kind.of.empty() || kind.broken || !view_.suits(kind.of, names_of(scope()))) continue;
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
    digest.add(kinds_digest_, stats.size());
    for (const game::Stat& stat : stats) {
      if (!stat.of.empty()) digest.add(stat.id, stat.value.hash(), lang::to_text(stat.value));
    }
  }

  void set(game::Stat& stat, const Scope& scope) {
    stat.value = view_.value_of(stat.of, scope).value_or(lang::Value());
  }

  View& view_;
  game::ItemRange<game::StatKind> kinds_;
  Digest kinds_digest_;
  std::set<std::string> fitted_;
};

}  // namespace

game::Items with_stats_worked_out(View& view, game::Items items) {
  StatWorker worker(view, items.list(game::kinds::stat));
  for (const game::Kind* kind : {&game::kinds::unit_type, &game::kinds::unit}) {
    auto list = std::make_shared<game::ItemList>();
    for (const game::ItemPointer& unit : items.list(*kind).items()) list->add(worker.worked_out(unit));
    items.set_list(*kind, std::move(list));
  }
  const game::ItemRange<game::Unit> units = items.all(game::kinds::unit);
  const bool all_known = view.viewer().is_umpire() && std::ranges::none_of(units, &game::Item::broken);
  if (all_known && !units.empty()) worker.report_unfit(units[0]);
  return items;
}

}  // namespace muster::view

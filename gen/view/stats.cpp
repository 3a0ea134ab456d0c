#include "view/stats.h"

#include <algorithm>

#include "view/equipment.h"

namespace muster::view {
namespace {

class StatWorker {
 public:
  StatWorker(View& view, const game::Items& items)
      : view_(view),
        items_(items),
        kinds_(items.list(game::kinds::stat)),
        kinds_digest_(items.list(game::kinds::stat).digest()),
        has_lists_(has_equipment(items)) {}

  game::ItemPointer worked_out(const game::ItemPointer& item) {
    if (item->broken) return item;
    if (const game::Weapon* weapon = item->as(game::kinds::weapon)) return with_own_stats(*weapon);
    if (const game::Terrain* terrain = item->as(game::kinds::terrain)) return with_own_stats(*terrain);
    if (const game::Roster* roster = item->as(game::kinds::roster)) {
      auto copy = std::make_shared<game::Roster>(*roster);
      for (game::Unit& unit : copy->units) work_out(unit, copy->digest);
      return copy;
    }
    const auto& written = static_cast<const game::Unit&>(*item);
    if (!has_lists_ && !has_steps(written)) return item;
    auto unit = std::make_shared<game::Unit>(written);
    work_out(*unit, unit->digest);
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
  void work_out(game::Unit& unit, Digest& digest) {
    if (has_lists_) fill_lists(items_, unit);
    for (const auto& [name, list] : unit.lists) digest.add(name, list.hash());
    if (!has_steps(unit)) return;
    fill(unit.stats, {}, digest, [&] { return scope_of(unit); });
    for (game::Figure& figure : unit.figures) {
      if (!figure.stats.empty())
        fill(figure.stats, unit.stats, digest, [&] { return scope_of(unit, figure); });
    }
  }

  template <typename SomeItem>
  game::ItemPointer with_own_stats(const SomeItem& item) {
    auto copy = std::make_shared<SomeItem>(item);
    for (game::Stat& stat : copy->stats) {
      if (stat.of.empty()) continue;
      set(stat, scope_of(*copy));
      copy->digest.add(stat.id, lang::to_text(stat.value));
    }
    return copy;
  }

  bool has_steps(const game::Unit& unit) const {
    const auto in_any = [](const auto& stats) {
      return std::ranges::any_of(stats, [](const auto& stat) { return !stat.of.empty(); });
    };
    return in_any(kinds_) || in_any(unit.stats) ||
           std::ranges::any_of(unit.figures, in_any, &game::Figure::stats);
  }

  void fill(game::Stats& stats, const game::Stats& inherited, Digest& digest,
            const std::function<Scope()>& scope) {
    // Points may rest on any other stat, so they come last, unless some stat rests on them.
    const auto fill_written = [&](bool points) {
      for (game::Stat& stat : stats) {
        if (!stat.of.empty() && (stat.id == "points") == points) set(stat, scope());
      }
    };
    const bool is_points_read =
        std::ranges::any_of(
            stats,
            [](const game::Stat& stat) { return stat.of.text().find("points") != std::string::npos; }) ||
        std::ranges::any_of(kinds_, [](const game::StatKind& kind) {
          return kind.of.text().find("points") != std::string::npos;
        });
    if (is_points_read) fill_written(true);
    fill_written(false);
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
    if (!is_points_read) fill_written(true);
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
  const game::Items& items_;
  game::ItemRange<game::StatKind> kinds_;
  Digest kinds_digest_;
  bool has_lists_;
  std::set<std::string> fitted_;
};

}  // namespace

std::array<const game::Kind*, 5> worked_out_kinds() {
  return {&game::kinds::terrain, &game::kinds::weapon, &game::kinds::unit_type, &game::kinds::unit,
          &game::kinds::roster};
}

game::Items with_stats_worked_out(View& view, game::Items items) {
  StatWorker worker(view, items);
  for (const game::Kind* kind : worked_out_kinds()) {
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

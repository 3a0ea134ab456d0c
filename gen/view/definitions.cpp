#include "view/definitions.h"

#include <algorithm>
#include <set>

#include "view/equipment.h"

namespace muster::view {
namespace {

namespace kinds = game::kinds;
using lang::Value;
using Fields = std::vector<std::pair<std::string, Value>>;

template <typename SomeItem, typename MakeRecord>
Value record_of_each(game::ItemRange<SomeItem> items, const MakeRecord& record) {
  Fields records;
  for (const SomeItem& item : items) records.emplace_back(item.id, record(item));
  return Value::record_of_items(std::move(records));
}

Value unit_record(const game::Unit& unit) { return record_of(scope_of(unit)); }

Value roster_record(const game::Roster& roster) {
  std::vector<Value> units;
  std::ranges::transform(roster.units, std::back_inserter(units), unit_record);
  const game::ForceTotals totals = roster.totals();
  return Value::titled_record({{"title", Value::text(roster.name())},
                               {"units", Value::list(std::move(units))},
                               {"figures", Value::number(totals.figures)},
                               {"points", Value::number(totals.points)}});
}

Value faction_record(const game::Items& items, const game::Faction& faction) {
  std::vector<Value> types;
  for (const game::Unit& type : items.all(kinds::unit_type)) {
    if (type.faction.id == faction.id) types.push_back(unit_record(type));
  }
  return Value::titled_record(
      {{"title", Value::text(faction.name())}, {"units", Value::list(std::move(types))}});
}

Value record_of_sides(const game::Items& items) {
  Fields records;
  for (const game::Side& side : items.all(kinds::side)) {
    const game::ForceTotals totals = game::totals_of(items.all(kinds::unit), side.id);
    records.emplace_back(side.id, Value::titled_record({{"title", Value::text(side.name())},
                                                        {"units", Value::number(totals.units)},
                                                        {"figures", Value::number(totals.figures)},
                                                        {"points", Value::number(totals.points)}}));
  }
  return Value::record(std::move(records));
}

bool has_stats(const game::Terrain& terrain) { return !terrain.stats.empty(); }

// Those with no stats are left out, so that an axis can run over all the rest.
Value record_of_terrain(const game::Items& items) {
  Fields records;
  for (const game::Terrain& terrain : items.all(kinds::terrain)) {
    if (has_stats(terrain)) records.emplace_back(terrain.id, record_of(scope_of(terrain)));
  }
  return Value::record_of_items(std::move(records));
}

lang::Deck deck_of(const game::PieceSet& set) {
  lang::Deck deck{set.id, set.span};
  for (const game::Piece& piece : set.pieces) deck.cards.push_back({piece.value, piece.count});
  return deck;
}

}  // namespace

lang::Definitions definitions_of(const game::Items& visible, const game::Game& whole) {
  lang::Definitions definitions;
  std::set<std::string> unusable(whole.lost.begin(), whole.lost.end());
  whole.for_each_item([&](const game::Item& item) {
    if (item.kind->is_callable) unusable.insert(item.id);
  });
  const std::set<std::string> taken = unusable;
  const auto add = [&](const auto& items, auto& into, auto&& rule_of) {
    for (const auto& item : items) {
      if (item.broken || std::ranges::count(whole.lost, item.id) > 0) continue;
      unusable.erase(item.id);
      into.push_back(rule_of(item));
    }
  };
  const auto own_rule = [](const auto& item) { return item.rule; };
  add(visible.all(kinds::constant), definitions.constants, [](const auto& item) {
    return lang::Constant{item.id, item.span, item.value};
  });
  add(visible.all(kinds::table), definitions.tables, own_rule);
  add(visible.all(kinds::modifiers), definitions.modifier_sets, own_rule);
  add(visible.all(kinds::procedure), definitions.procedures, own_rule);
  add(visible.all(kinds::deck), definitions.decks, deck_of);
  const bool forces_are_sound = std::ranges::none_of(whole.all(kinds::unit), &game::Item::broken) &&
                                std::ranges::none_of(whole.all(kinds::roster), &game::Item::broken);
  const auto add_forces = [&](const std::string& name, bool exists, Value record) {
    if (!exists || taken.contains(name)) return;
    if (forces_are_sound) return definitions.constants.push_back({name, {}, std::move(record)});
    unusable.insert(name);
  };
  const auto add_kind = [&](const auto& kind, const auto& record) {
    add_forces(std::string(kind.section), !whole.all(kind).empty(),
               record_of_each(visible.all(kind), record));
  };
  add_kind(kinds::unit, unit_record);
  add_kind(kinds::unit_type, unit_record);
  add_kind(kinds::weapon, [&](const game::Weapon& weapon) { return weapon_record(visible, weapon, 1); });
  add_kind(kinds::faction, [&](const game::Faction& faction) { return faction_record(visible, faction); });
  add_kind(kinds::roster, roster_record);
  add_forces("sides", !whole.all(kinds::unit).empty(), record_of_sides(visible));
  add_forces("terrain", std::ranges::any_of(whole.all(kinds::terrain), has_stats),
             record_of_terrain(visible));
  definitions.broken.assign(unusable.begin(), unusable.end());
  return definitions;
}

Digest digest_of_forces(const game::Items& items) {
  return Digest::of(items.list(kinds::side).digest(), items.list(kinds::unit_type).digest(),
                    items.list(kinds::unit).digest(), items.list(kinds::weapon).digest(),
                    items.list(kinds::ability).digest(), items.list(kinds::faction).digest(),
                    items.list(kinds::roster).digest(), items.list(kinds::terrain).digest());
}

const game::Item* find_callable(const game::Items& items, std::string_view id) {
  for (const game::Kind* kind : game::all_kinds()) {
    if (const game::Item* item = kind->is_callable ? items.list(*kind).find(id) : nullptr) return item;
  }
  return nullptr;
}

}  // namespace muster::view

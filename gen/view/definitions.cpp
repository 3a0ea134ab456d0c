#include "view/definitions.h"

#include <algorithm>
#include <set>

#include "view/scope.h"

namespace muster::view {
namespace {

namespace kinds = game::kinds;
using lang::Value;
using Fields = std::vector<std::pair<std::string, Value>>;

Value record_of_units(game::ItemRange<game::Unit> units) {
  Fields records;
  for (const game::Unit& unit : units) {
    Fields fields;
    for (const Binding& binding : scope_of(unit)) fields.emplace_back(binding.name, binding.value);
    records.emplace_back(unit.id, Value::titled_record(std::move(fields)));
  }
  return Value::record(std::move(records));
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
  const bool forces_are_sound = std::ranges::none_of(whole.all(kinds::unit), &game::Item::broken);
  const auto add_forces = [&](const std::string& name, bool exists, Value record) {
    if (!exists || taken.contains(name)) return;
    if (forces_are_sound) return definitions.constants.push_back({name, {}, std::move(record)});
    unusable.insert(name);
  };
  add_forces("units", !whole.all(kinds::unit).empty(), record_of_units(visible.all(kinds::unit)));
  add_forces("unit_types", !whole.all(kinds::unit_type).empty(),
             record_of_units(visible.all(kinds::unit_type)));
  add_forces("sides", !whole.all(kinds::unit).empty(), record_of_sides(visible));
  definitions.broken.assign(unusable.begin(), unusable.end());
  return definitions;
}

Digest digest_of_forces(const game::Items& items) {
  return Digest::of(items.list(kinds::side).digest(), items.list(kinds::unit_type).digest(),
                    items.list(kinds::unit).digest());
}

const game::Item* find_callable(const game::Items& items, std::string_view id) {
  for (const game::Kind* kind : game::all_kinds()) {
    if (const game::Item* item = kind->is_callable ? items.list(*kind).find(id) : nullptr) return item;
  }
  return nullptr;
}

}  // namespace muster::view

#include "check/definitions.h"

#include <algorithm>
#include <set>

namespace muster::check {
namespace {

using lang::Value;
using Fields = std::vector<std::pair<std::string, Value>>;

void bind_stats(Scope& scope, const game::Stats& stats) {
  for (const game::Stat& stat : stats) {
    if (!stat.value.is_none()) set_binding(scope, {stat.id, stat.value, stat.typed});
  }
}

Value record_of_units(const std::vector<game::Unit>& units) {
  Fields records;
  for (const game::Unit& unit : units) {
    Fields fields;
    for (const Binding& binding : scope_of(unit)) fields.emplace_back(binding.name, binding.value);
    records.emplace_back(unit.id, Value::record(std::move(fields)));
  }
  return Value::record(std::move(records));
}

Value record_of_sides(const game::Game& game) {
  Fields records;
  for (const game::Side& side : game.sides) {
    const game::ForceTotals totals = game::totals_of(game.units, side.id);
    records.emplace_back(side.id, Value::record({{"title", Value::text(side.name())},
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

// The kinds that steps can name.
bool is_callable(game::Kind kind) { return kind <= game::Kind::deck && kind != game::Kind::odds; }

}  // namespace

void set_binding(Scope& scope, Binding binding) {
  const auto earlier = std::ranges::find(scope, binding.name, &Binding::name);
  (earlier == scope.end() ? scope.emplace_back() : *earlier) = std::move(binding);
}

Scope scope_of(const game::Unit& unit) {
  Scope scope = {{"title", Value::text(unit.name())},
                 {"number", Value::integer(unit.number)},
                 {"figures", Value::number(unit.figures.size())},
                 {"strength", Value::number(unit.strength())},
                 {"points", Value::number(unit.total_points())}};
  bind_stats(scope, unit.stats);
  return scope;
}

Scope scope_of(const game::Unit& unit, const game::Figure& figure) {
  Scope scope = scope_of(unit);
  set_binding(scope, {"weight", Value::number(figure.weight)});
  bind_stats(scope, figure.stats);
  return scope;
}

lang::Definitions definitions_of(const game::Game& visible, const game::Game& whole) {
  lang::Definitions definitions;
  std::set<std::string> unusable(whole.lost.begin(), whole.lost.end());
  whole.for_each_item([&](game::Kind kind, const game::Item& item) {
    if (is_callable(kind)) unusable.insert(item.id);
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
  add(visible.constants, definitions.constants, [](const auto& item) {
    return lang::Constant{item.id, item.span, item.value};
  });
  add(visible.tables, definitions.tables, own_rule);
  add(visible.modifiers, definitions.modifier_sets, own_rule);
  add(visible.procedures, definitions.procedures, own_rule);
  add(visible.decks, definitions.decks, deck_of);
  const bool forces_are_sound = std::ranges::none_of(whole.units, &game::Item::broken);
  const auto add_forces = [&](const std::string& name, bool exists, Value record) {
    if (!exists || taken.contains(name)) return;
    if (forces_are_sound) return definitions.constants.push_back({name, {}, std::move(record)});
    unusable.insert(name);
  };
  add_forces("units", !whole.units.empty(), record_of_units(visible.units));
  add_forces("unit_types", !whole.unit_types.empty(), record_of_units(visible.unit_types));
  add_forces("sides", !whole.units.empty(), record_of_sides(visible));
  definitions.broken.assign(unusable.begin(), unusable.end());
  return definitions;
}

}  // namespace muster::check

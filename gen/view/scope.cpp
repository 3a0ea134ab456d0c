#include "view/scope.h"

#include <algorithm>

namespace muster::view {
namespace {

// No two stats of a list share an id, so each can replace only what was bound before them.
void bind_stats(Scope& scope, const game::Stats& stats) {
  const auto earlier = static_cast<ptrdiff_t>(scope.size());
  scope.reserve(scope.size() + stats.size());
  for (const game::Stat& stat : stats) {
    if (stat.value.is_none()) continue;
    const auto same = std::ranges::find(scope.begin(), scope.begin() + earlier, stat.id, &Binding::name);
    (same == scope.begin() + earlier ? scope.emplace_back() : *same) = {stat.id, stat.value, stat.typed};
  }
}

}  // namespace

void set_binding(Scope& scope, Binding binding) {
  const auto earlier = std::ranges::find(scope, binding.name, &Binding::name);
  (earlier == scope.end() ? scope.emplace_back() : *earlier) = std::move(binding);
}

Scope scope_of(const game::Unit& unit) {
  Scope scope = {{"title", lang::Value::text(unit.name())},
                 {"number", lang::Value::integer(unit.number)},
                 {"figures", lang::Value::number(unit.figures.size())},
                 {"strength", lang::Value::number(unit.strength())},
                 {"points", lang::Value::number(unit.total_points())}};
  for (const auto& [name, list] : unit.lists) scope.push_back({name, list});
  bind_stats(scope, unit.stats);
  if (unit.points_stat() != nullptr) set_binding(scope, {"points", lang::Value::number(unit.total_points())});
  return scope;
}

Scope scope_of(const game::Weapon& weapon) {
  Scope scope = {{"title", lang::Value::text(weapon.name())}};
  bind_stats(scope, weapon.stats);
  return scope;
}

Scope scope_of(const game::Terrain& terrain) {
  Scope scope = {{"title", lang::Value::text(terrain.name())}};
  bind_stats(scope, terrain.stats);
  return scope;
}

lang::Value record_of(const Scope& scope) {
  std::vector<std::pair<std::string, lang::Value>> fields;
  for (const Binding& binding : scope) fields.emplace_back(binding.name, binding.value);
  return lang::Value::titled_record(std::move(fields));
}

Scope scope_of(const game::Unit& unit, const game::Figure& figure) {
  Scope scope = scope_of(unit);
  set_binding(scope, {"weight", lang::Value::number(figure.weight)});
  bind_stats(scope, figure.stats);
  return scope;
}

std::vector<std::string> names_of(const Scope& scope) {
  std::vector<std::string> names;
  for (const Binding& binding : scope) names.push_back(binding.name);
  return names;
}

std::vector<lang::Value> values_of(const Scope& scope) {
  std::vector<lang::Value> values;
  for (const Binding& binding : scope) values.push_back(binding.value);
  return values;
}

}  // namespace muster::view

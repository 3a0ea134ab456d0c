#include "view/traits.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "lang/functions.h"
#include "lang/routine.h"

namespace muster::view {
namespace {

std::vector<std::string> trait_names(const game::Items& whole) {
  std::vector<std::string> names;
  const auto add = [&](const auto& keywords, const std::vector<game::AbilityUse>& uses) {
    names.insert(names.end(), keywords.begin(), keywords.end());
    for (const game::AbilityUse& use : uses) names.push_back(use.name);
  };
  for (const game::Ability& ability : whole.all(game::kinds::ability))
    names.insert(names.end(), {ability.name(), ability.id});
  for (const game::Weapon& weapon : whole.all(game::kinds::weapon)) add(weapon.keywords, weapon.abilities);
  for (const auto* kind : {&game::kinds::unit_type, &game::kinds::unit}) {
    for (const game::Unit& unit : whole.all(*kind)) add(unit.keywords, unit.equipment.abilities);
  }
  for (const game::Roster& roster : whole.all(game::kinds::roster)) {
    for (const game::Unit& unit : roster.units) add(unit.keywords, {});
  }
  return names;
}

void find_asked_names(const lang::Expr& expr, std::vector<const lang::Expr*>& found) {
  for (const lang::Expr& operand : expr.operands) find_asked_names(operand, found);
  const bool asks =
      expr.function != nullptr && (expr.function->name == "has" || expr.function->name == "rating");
  if (asks && expr.operands.size() == 2 && expr.operands[1].value.is_text() &&
      expr.operands[1].op == lang::Op::constant)
    found.push_back(&expr.operands[1]);
}

void find_asked_names(const lang::Routine& routine, std::vector<const lang::Expr*>& found) {
  lang::for_each_statement(
      routine.body, [&](const lang::Statement& statement) { find_asked_names(statement.value, found); });
  for (const auto& inner : routine.inner) find_asked_names(*inner, found);
}

}  // namespace

bool check_trait_names(const lang::Program& program, const game::Items& whole, Diagnostics& diagnostics) {
  std::vector<const lang::Expr*> asked;
  find_asked_names(*program.routine(), asked);
  const std::vector<std::string> names = asked.empty() ? std::vector<std::string>() : trait_names(whole);
  for (const lang::Expr* name : asked) {
    const std::string& text = name->value.as_text();
    if (names.empty() || std::ranges::count(names, name_key(text), name_key) > 0) continue;
    diagnostics.add(Code::no_match, name->span, fmt::format("no ability or keyword is called '{}'", text),
                    did_you_mean(text, names, "name one of the kit's"));
  }
  return !asked.empty();
}

}  // namespace muster::view

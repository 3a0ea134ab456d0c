#include "aids/mechanics.h"

#include <algorithm>

namespace muster::aids {
namespace {

// An open set of modifiers, diagram or flowchart may still have secret parts.
bool may_be_own_mechanic(const game::Viewer& viewer, const game::Item& item) {
  const game::Procedure* procedure = item.as(game::kinds::procedure);
  const bool prints = item.is(game::kinds::table) || (procedure != nullptr && !procedure->formula.empty());
  const bool has_parts =
      item.is(game::kinds::modifiers) || item.is(game::kinds::diagram) || item.is(game::kinds::flowchart);
  return item.print && (has_parts || (prints && viewer.owns(item.audience)));
}

}  // namespace

std::vector<const game::Item*> own_mechanics(const view::View& view) {
  std::vector<const game::Item*> items = view.select(nullptr, may_be_own_mechanic);
  std::erase_if(items, [&](const game::Item* item) { return !view.adds_to_public(*item); });
  std::ranges::sort(items, {}, &game::Item::position);
  return items;
}

}  // namespace muster::aids

#include "aids/mechanics.h"

#include <algorithm>

namespace muster::aids {
namespace {

// An open set of modifiers may still have secret entries.
bool may_be_own_mechanic(const game::Viewer& viewer, const game::Item& item) {
  const game::Procedure* procedure = item.as(game::kinds::procedure);
  const bool prints = item.is(game::kinds::table) || (procedure != nullptr && !procedure->formula.empty());
  return item.print && (item.is(game::kinds::modifiers) || (prints && viewer.owns(item.audience)));
}

}  // namespace

std::vector<const game::Item*> own_mechanics(const view::View& view) {
  std::vector<const game::Item*> items = view.select(nullptr, may_be_own_mechanic);
  std::erase_if(items, [&](const game::Item* item) { return !view.adds_to_public(*item); });
  std::ranges::sort(items, {}, &game::Item::position);
  return items;
}

}  // namespace muster::aids

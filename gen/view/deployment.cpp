#include "view/deployment.h"

#include <algorithm>

namespace muster::view {
namespace {

std::vector<Placement> placements_where(const View& view,
                                        const std::function<bool(const game::PieceSet&)>& is_wanted) {
  const auto unit_of = [&](const std::string& id) { return view.get(game::kinds::unit, id); };
  std::vector<Placement> all;
  for (const game::PieceSet& set : view.all(game::kinds::counters)) {
    if (set.broken || !is_wanted(set)) continue;
    std::ranges::move(game::placements_of(set, view.get(game::kinds::map, set.map.id), unit_of),
                      std::back_inserter(all));
  }
  return all;
}

}  // namespace

std::vector<Placement> deployment_on(const View& view, const game::Map& map) {
  return placements_where(view, [&](const game::PieceSet& set) { return set.map.id == map.id; });
}

std::vector<Placement> arrivals_in(const View& view) {
  std::vector<Placement> all = placements_where(view, [](const game::PieceSet&) { return true; });
  std::erase_if(all, [](const Placement& placement) { return placement.turn == 0; });
  return all;
}

}  // namespace muster::view

#include <algorithm>
#include <limits>

#include "odds/chain.h"

namespace muster::odds {

// Tarjan's algorithm, with a stack of its own because a chain can be millions of states deep.
Components::Components(const Chain& chain) {
  constexpr uint32_t unknown = std::numeric_limits<uint32_t>::max();
  struct Visit {
    uint32_t state = 0;
    uint32_t next_move = 0;
    uint32_t earliest = 0;  // the lowest rank that can be reached from here and is still open
  };
  groups_.assign(chain.size(), unknown);
  std::vector<uint32_t> ranks(chain.size(), unknown);  // places in `open`
  std::vector<uint32_t> open;
  std::vector<Visit> path;
  const auto enter = [&](uint32_t state) {
    ranks[state] = open.size();
    path.push_back({state, 0, ranks[state]});
    open.push_back(state);
  };
  for (uint32_t root = 0; root < chain.size(); ++root) {
    if (ranks[root] == unknown) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      const std::span<const Chain::Move> moves = chain.moves_from(visit.state);
      if (visit.next_move < moves.size()) {
        const uint32_t to = moves[visit.next_move++].to;
        if (ranks[to] == unknown) {
          enter(to);
        } else if (groups_[to] == unknown) {
          visit.earliest = std::min(visit.earliest, ranks[to]);
        }
        continue;
      }
      const Visit left = visit;
      path.pop_back();
      if (left.earliest < ranks[left.state]) {
        path.back().earliest = std::min(path.back().earliest, left.earliest);
        continue;
      }
      for (size_t rank = left.earliest; rank < open.size(); ++rank) groups_[open[rank]] = size();
      states_.insert(states_.end(), open.begin() + left.earliest, open.end());
      ends_.push_back(states_.size());
      open.resize(left.earliest);
    }
  }
  lang::meter.work += 60 * chain.size() + 10 * chain.moves.size();
}

std::optional<uint32_t> Components::trap(const Chain& chain) const {
  const auto leads_on = [&](uint32_t state) {
    const std::span<const Chain::Move> moves = chain.moves_from(state);
    return moves.empty() || std::ranges::any_of(moves, [&](const Chain::Move& move) {
             return move.weight.ways != 0 && !together(state, move.to);
           });
  };
  std::optional<uint32_t> first;
  for (size_t number = 0; number < size(); ++number) {
    const std::span<const uint32_t> states = (*this)[number];
    if (std::ranges::any_of(states, leads_on)) continue;
    first = std::min(first.value_or(states[0]), *std::ranges::min_element(states));
  }
  return first;
}

}  // namespace muster::odds

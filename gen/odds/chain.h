// A `while` loop as a Markov chain: its states by number, and the chances of moving between them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "odds/budget.h"
#include "odds/weight.h"

namespace muster::odds {

struct Chain {
  struct Move {
    uint32_t to = 0;
    Weight weight;
  };

  size_t size() const { return totals.size(); }
  // A state with no moves is an exit. No two of a state's moves lead to the same state.
  std::span<const Move> moves_from(uint32_t state) const {
    return std::span(moves).subspan(first_moves[state], first_moves[state + 1] - first_moves[state]);
  }
  // Closes the list of moves of the next state.
  void end_state(Count total) {
    totals.push_back(std::move(total));
    first_moves.push_back(moves.size());
  }

  std::vector<Move> moves;
  std::vector<size_t> first_moves = {0};
  std::vector<Count> totals;  // that each state's moves are weighed against
};

// The groups of states that can all reach each other, in an order in which no move leads to an earlier group.
class Components {
 public:
  explicit Components(const Chain& chain);

  size_t size() const { return ends_.size() - 1; }
  std::span<const uint32_t> operator[](size_t number) const {
    const size_t found = size() - 1 - number;
    return std::span(states_).subspan(ends_[found], ends_[found + 1] - ends_[found]);
  }
  bool together(uint32_t a, uint32_t b) const { return groups_[a] == groups_[b]; }
  // A state from which no exit can be reached, if there is one.
  std::optional<uint32_t> trap(const Chain& chain) const;

 private:
  std::vector<uint32_t> states_;
  std::vector<size_t> ends_ = {0};
  std::vector<uint32_t> groups_;
};

// A weight for each state of a chain.
struct Mass {
  std::vector<Weight> weights;
  Count total;
};

// Lets the chain run for ever, which leaves all the mass at its exits. There must be no trap.
void settle(Mass& mass, const Chain& chain, const Components& components, Budget& budget, const Span& place);

}  // namespace muster::odds

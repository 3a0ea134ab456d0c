#include <fmt/format.h>

#include <bit>
#include <limits>

#include "lang/operations.h"
#include "odds/chain.h"
#include "odds/solver.h"

namespace muster::odds {

using lang::Value;

// Finds every state that a loop can reach, and the moves between them. State 0 stands for none of them: it is
// where tallies are pooled when it does not matter which outcome they go with.
class Solver::LoopExplorer {
 public:
  LoopExplorer(Solver& solver, const Step& step, Weighted starts)
      : solver_(solver), step_(step), states_(starts.width()), mass_{{}, starts.total()} {
    const std::vector<Value> unreachable(starts.width(), rejection());
    add_state(unreachable, pool, 0);
    mass_.weights.emplace_back();
    for (size_t i = 0; i < starts.size(); ++i) {
      add_state(starts.row(i), pool, 0);
      if (pools_tallies()) mass_.weights[pool] += starts.weight(i).take_tallies();
      mass_.weights.push_back(std::move(starts.weight(i)));
    }
  }

  Weighted solve() && {
    explore();
    const Components components(chain_);
    if (const std::optional<uint32_t> trap = components.trap(chain_)) {
      throw endless_loop(step_.span, solver_.calls_.routine(), step_.reads, states_[*trap]);
    }
    mass_.weights.resize(chain_.size());
    settle(mass_, chain_, components, solver_.budget(), step_.span);
    Weighted exits(states_.width(), mass_.total);
    for (uint32_t state = pool + 1; state < chain_.size(); ++state) {
      if (chain_.moves_from(state).empty()) exits.append(states_[state], std::move(mass_.weights[state]));
    }
    solver_.has_pooled_tallies_ |= mass_.weights[pool].has_tallies();
    exits.weight(0) += mass_.weights[pool];
    exits.reduce();
    return exits;
  }

 private:
  static constexpr uint32_t pool = 0;
  // A loop with more states than this is blamed when the budget runs out in it.
  static constexpr size_t many_states = 2000;

  // How a state was first reached.
  static constexpr size_t bytes_of_a_state = 152;
  static constexpr size_t bytes_of_a_move = 72;

  struct Origin {
    uint32_t from = 0;
    float bits = 0;  // in the totals along the way
  };

  bool pools_tallies() const { return !solver_.tallies_by_outcome_; }

  uint32_t add_state(Row state, uint32_t from, double bits) {
    const size_t number = states_.intern(state);
    if (number == origins_.size()) {
      origins_.push_back({from, static_cast<float>(bits)});
      memory_.add(bytes_of_a_state);
    }
    return number;
  }

  void explore() {
    for (uint32_t state = 0; state < states_.size(); ++state) {
      if (state >= 64 && std::has_single_bit(state)) refuse_endless_counter(state);
      try {
        add_moves(state);
      } catch (const Error& error) {
        const bool is_to_blame =
            error.diagnostic.code == Code::limit && state > many_states &&
            (solver_.budget().is_used_up() || lang::meter.bytes > solver_.budget().most_bytes());
        if (is_to_blame) throw too_many_states();
        throw;
      }
      if (settling_work_ > static_cast<double>(solver_.budget().left())) throw too_many_states();
    }
  }

  void add_moves(uint32_t state) {
    solver_.budget().spend(60, step_.span);
    const Row row = states_[state];
    if (!row[lang::result_slot].is_none() ||
        !lang::truth_of(solver_.evaluate(step_.head, row), step_.head.span)) {
      return chain_.end_state(1);
    }
    Weighted next = solver_.run(step_.body, Weighted::certain(row));
    next.reduce();
    const double bits = origins_[state].bits + next.total().bits();
    Weight pooled;
    for (size_t i = 0; i < next.size(); ++i) {
      if (pools_tallies() && next.weight(i).has_tallies()) pooled += next.weight(i).take_tallies();
      chain_.moves.push_back({add_state(next.row(i), state, bits), std::move(next.weight(i))});
    }
    if (pooled.has_tallies()) chain_.moves.push_back({pool, std::move(pooled)});
    const size_t words = next.total().words();
    memory_.add(static_cast<int64_t>(next.size() * (bytes_of_a_move + (words > 1 ? 16 + 8 * words : 0))));
    lang::meter.work += 40 * next.size();
    settling_work_ += static_cast<double>(next.size() * product_work(static_cast<size_t>(bits / 64), words));
    chain_.end_state(next.total());
  }

  std::string name_of(lang::Slot slot) const {
    const std::vector<std::string>& names = solver_.calls_.routine().slot_names;
    return slot < names.size() ? names[slot] : "";
  }

  // If the way to a state passes twice through what is the same but for a counter, it can do so for ever.
  void refuse_endless_counter(uint32_t state) const {
    if (step_.counters.empty()) return;
    Rows seen(states_.width());
    std::vector<uint32_t> first_seen;
    for (; state != pool; state = origins_[state].from) {
      std::vector<Value> rest(states_[state].begin(), states_[state].end());
      for (const lang::Slot counter : step_.counters) rest[counter] = Value();
      const size_t number = seen.intern(rest);
      if (number == first_seen.size()) first_seen.push_back(state);
      for (const lang::Slot counter : step_.counters) {
        const Value& earlier = states_[state][counter];
        if (earlier.is_none() || lang::equals(earlier, states_[first_seen[number]][counter])) continue;
        throw TooLarge(
            Code::limit, step_.span,
            fmt::format("'{}' can grow without limit in this loop, so its outcomes cannot all be listed",
                        name_of(counter)),
            counter_advice(name_of(counter)));
      }
    }
  }

  // Names whatever has taken the most different values lately.
  TooLarge too_many_states() const {
    std::string busiest;
    size_t most_values = 1;
    for (lang::Slot slot = lang::first_name_slot; slot < states_.width(); ++slot) {
      Rows values(1);
      for (size_t state = 1; state < states_.size(); state += states_.size() / many_states + 1) {
        values.intern(states_[state].subspan(slot, 1));
      }
      if (values.size() <= most_values || name_of(slot).empty()) continue;
      most_values = values.size();
      busiest = name_of(slot);
    }
    const std::string raise = "if the loop is just large, allow more work";
    return {Code::limit,
            step_.span,
            fmt::format("this loop has more states than the limit on work allows ({} so far)",
                        states_.size() - 1),
            {busiest.empty() ? raise
                             : fmt::format("'{}' may be growing without bound: {}; {}", busiest,
                                           counter_advice(busiest), raise),
             Control::max_work}};
  }

  Solver& solver_;
  const Step& step_;
  Rows states_;
  std::vector<Origin> origins_;
  Chain chain_;
  Mass mass_;
  double settling_work_ = 0;  // at least
  lang::Metered memory_;
};

Weighted Solver::loop(const Step& step, Weighted states) {
  return LoopExplorer(*this, step, std::move(states)).solve();
}

}  // namespace muster::odds

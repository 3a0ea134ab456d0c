#include "odds/chain.h"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <unordered_map>

#include "odds/linear.h"

namespace muster::odds {
namespace {

// The equations of one group of states. Each unknown is the mass that ever passes through a state, over
// the total of its moves, which makes every factor whole.
struct Balance {
  std::vector<LinearForm> rows;
  std::vector<uint32_t> exits;  // the states outside that mass flows to
  // The flow to each exit, then for each of `tallied` what the moves add, times `tally_scale`.
  std::vector<LinearForm> flows;
  std::vector<std::pair<uint32_t, size_t>> tallied;  // a state and a tally's number
  Integer tally_scale = 1;
};

Balance balance_of(std::span<const uint32_t> states, const Chain& chain) {
  std::unordered_map<uint32_t, uint32_t> unknowns;
  Balance balance;
  for (const uint32_t state : states) {
    const uint32_t unknown = unknowns[state] = balance.rows.size();
    balance.rows.push_back({{unknown, chain.totals[state].integer()}});
    for (const Chain::Move& move : chain.moves_from(state)) {
      for (const Rational& sum : move.weight.tallies())
        balance.tally_scale = lcm(balance.tally_scale, sum.get_den());
    }
  }
  std::map<uint32_t, LinearForm> outflows;
  std::map<std::pair<uint32_t, size_t>, LinearForm> tallies;
  for (uint32_t from = 0; from < states.size(); ++from) {
    for (const Chain::Move& move : chain.moves_from(states[from])) {
      lang::meter.work += 200;
      const auto inside = unknowns.find(move.to);
      if (move.to == states[from]) {
        balance.rows[from][0].factor -= move.weight.ways.integer();
      } else if (inside != unknowns.end()) {
        balance.rows[inside->second].push_back({from, -move.weight.ways.integer()});
      } else if (move.weight.ways != 0) {
        outflows[move.to].push_back({from, move.weight.ways.integer()});
      }
      for (size_t number = 0; number < move.weight.tallies().size(); ++number) {
        const Rational scaled = move.weight.tallies()[number] * balance.tally_scale;
        if (scaled != 0) tallies[{move.to, number}].push_back({from, scaled.get_num()});
      }
    }
  }
  for (auto& [state, form] : outflows) {
    balance.exits.push_back(state);
    balance.flows.push_back(std::move(form));
  }
  for (auto& [where, form] : tallies) {
    balance.tallied.push_back(where);
    balance.flows.push_back(std::move(form));
  }
  return balance;
}

Rational quotient_of(const Integer& above, const Integer& below) {
  lang::meter.work += gcd_work(words_in(above), words_in(below));
  Rational quotient(above, below);
  quotient.canonicalize();
  return quotient;
}

// Pushes the mass forward, group by group. Weights stay whole: when one will not divide, the total and all
// the weights that are waiting grow.
class Settler {
 public:
  Settler(Mass& mass, const Chain& chain, Budget& budget, const Span& place)
      : mass_(mass), chain_(chain), budget_(budget), place_(place), is_waiting_(chain.size()) {
    for (uint32_t state = 0; state < chain.size(); ++state) {
      if (mass.weights[state].ways != 0 || mass.weights[state].has_tallies()) weight_of(state);
    }
  }

  void pass_through(uint32_t state) {
    const std::span<const Chain::Move> moves = chain_.moves_from(state);
    if (moves.empty()) return;
    const auto stay = std::ranges::find(moves, state, &Chain::Move::to);
    Count leaving = chain_.totals[state];
    if (stay != moves.end()) leaving -= stay->weight.ways;
    make_divisible(state, leaving);
    Weight share = take(state);
    if (stay != moves.end() && stay->weight.has_tallies())
      share.add_tallies(stay->weight, (share.ways / leaving).integer());
    share /= leaving;
    for (const Chain::Move& move : moves) {
      if (move.to != state) weight_of(move.to).add_product(share, move.weight);
    }
    budget_.spend(50 + 15 * moves.size(), place_);
  }

  void pass_through(std::span<const uint32_t> states) {
    Balance balance = balance_of(states, chain_);
    const LinearSystem system(std::move(balance.rows), budget_, place_);
    std::vector<Integer> inflows;
    Integer unaccounted = 0;
    for (const uint32_t state : states) {
      inflows.push_back(std::exchange(mass_.weights[state].ways, 0).integer());
      unaccounted += inflows.back();
    }
    Fractions flows = system.solve(std::move(inflows), balance.flows);
    grow(Count(flows.denominator));
    unaccounted *= flows.denominator;
    for (size_t i = 0; i < balance.exits.size(); ++i) {
      unaccounted -= flows.numerators[i];
      weight_of(balance.exits[i]) += Weight(Count(std::move(flows.numerators[i])));
    }
    if (unaccounted != 0) throw std::logic_error("a loop's solution does not conserve probability");
    for (size_t i = 0; i < balance.tallied.size(); ++i) {
      const auto [state, number] = balance.tallied[i];
      weight_of(state).add_tally(
          number, quotient_of(flows.numerators[balance.exits.size() + i], balance.tally_scale));
    }
    balance.flows.resize(balance.exits.size());
    carry_tallies(states, system, balance);
  }

 private:
  Weight& weight_of(uint32_t state) {
    if (!is_waiting_[state]) {
      is_waiting_[state] = true;
      waiting_.push_back(state);
      ++waiting_count_;
      memory_.set(static_cast<int64_t>(waiting_count_ * mass_.total.words() * lang::word_bytes));
    }
    return mass_.weights[state];
  }

  Weight take(uint32_t state) {
    waiting_count_ -= is_waiting_[state] ? 1 : 0;
    is_waiting_[state] = false;
    return std::exchange(mass_.weights[state], Weight());
  }

  void grow(const Count& factor) {
    if (factor == 1) return;
    std::erase_if(waiting_, [&](uint32_t state) { return !is_waiting_[state]; });
    mass_.total *= factor;
    memory_.set(static_cast<int64_t>(waiting_count_ * mass_.total.words() * lang::word_bytes));
    for (const uint32_t state : waiting_) {
      budget_.spend(10, place_);
      mass_.weights[state] *= factor;
    }
  }

  void make_divisible(uint32_t state, const Count& divisor) {
    Count factor = missing_factor(mass_.weights[state].ways, divisor);
    if (factor == 1) return;
    // A divisor that keeps being wanted is supplied a whole word at a time.
    constexpr unsigned often = 4;
    if (divisor.is_small() && ++shortages_[divisor.small()] >= often) {
      while ((factor * divisor).is_small()) factor *= divisor;
    }
    grow(factor);
  }

  // What was tallied on the way into the group, or within it, flows out by the same equations.
  void carry_tallies(std::span<const uint32_t> states, const LinearSystem& system, const Balance& balance) {
    std::map<size_t, std::vector<Rational>> inflows;
    for (size_t i = 0; i < states.size(); ++i) {
      const Weight held = take(states[i]);
      for (size_t number = 0; number < held.tallies().size(); ++number) {
        inflows.try_emplace(number, states.size()).first->second[i] = held.tallies()[number];
      }
    }
    for (const auto& [number, sums] : inflows) {
      Integer scale = 1;
      for (const Rational& sum : sums) {
        budget_.spend(gcd_work(words_in(scale), words_in(sum.get_den())), place_);
        scale = lcm(scale, sum.get_den());
      }
      std::vector<Integer> whole;
      for (const Rational& sum : sums) whole.emplace_back(sum.get_num() * (scale / sum.get_den()));
      const Fractions flows = system.solve(std::move(whole), balance.flows);
      for (size_t i = 0; i < balance.exits.size(); ++i) {
        weight_of(balance.exits[i])
            .add_tally(number, quotient_of(flows.numerators[i], flows.denominator * scale));
      }
    }
  }

  Mass& mass_;
  const Chain& chain_;
  Budget& budget_;
  const Span& place_;
  std::vector<uint32_t> waiting_;  // the states that hold mass, and some that did
  std::vector<bool> is_waiting_;
  size_t waiting_count_ = 0;
  std::unordered_map<uint64_t, unsigned> shortages_;
  lang::Metered memory_;
};

}  // namespace

void settle(Mass& mass, const Chain& chain, const Components& components, Budget& budget, const Span& place) {
  Settler settler(mass, chain, budget, place);
  for (size_t number = 0; number < components.size(); ++number) {
    const std::span<const uint32_t> states = components[number];
    states.size() == 1 ? settler.pass_through(states[0]) : settler.pass_through(states);
  }
}

}  // namespace muster::odds

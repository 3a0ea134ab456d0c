#include "odds/pools/race.h"

#include <algorithm>

namespace muster::odds::pools {
namespace {

constexpr double least_work_of_a_move = 40;
// What the favourite may spend before another order starts.
constexpr double head_start = 3e6;

double hands_of(const std::vector<Pool>& pools) {
  double hands = 1;
  for (const Pool& pool : pools) {
    const auto size = static_cast<double>(pool.size);
    double cards = 0;
    for (const Pool::Face& face : pool.faces)
      cards += pool.is_cards ? static_cast<double>(face.weight.ways.small()) : 0;
    const double as_dice = sorted_hands(size, static_cast<double>(pool.faces.size()));
    hands *= pool.is_cards ? std::min(as_dice, sorted_hands(size, cards - size + 1)) : as_dice;
  }
  return hands;
}

// A walk whose states do not merge is slower than a list. So where the hands could be listed, it gets only a
// share of what that would take, which is guessed from the work of running the steps on unknown hands.
Patience patience_for(const Executor& executor, uint64_t work_of_the_terms, const Budget& budget) {
  const double least_each = executor.has_actions() ? 50'000 : 1000;
  const double listing =
      hands_of(executor.pools()) * std::max(least_each, static_cast<double>(work_of_the_terms) / 40);
  if (listing > 3 * static_cast<double>(budget.left())) return {UINT64_MAX, INT64_MAX};
  return {budget.spent() +
              static_cast<uint64_t>(head_start + std::min(listing, static_cast<double>(budget.left())) / 4),
          (lang::meter.bytes + budget.most_bytes()) / 2};
}

struct Runner {
  Order order;
  size_t seed = 0;  // from 0, for the favourite
  std::unique_ptr<Walk> walk;
  double spent = 0;
  double moves_ahead = 1;
  double work_a_move = least_work_of_a_move;

  // What it will have cost after its next step, with a handicap that keeps the outsiders' share small.
  double price() const {
    const double work = spent + moves_ahead * work_a_move;
    return seed == 0 ? work : head_start + static_cast<double>(4 * seed - 1) * work;
  }
};

Walked race(Region& region, Row frame, const Oracle& oracle, Budget& budget) {
  const uint64_t start = budget.spent();
  auto first = std::make_unique<Executor>(region, frame, Direction::down, oracle, budget);
  const Patience patience = patience_for(*first, budget.spent() - start, budget);
  std::vector<Runner> runners;
  for (const Order order : promising_orders(*first)) runners.push_back({order, runners.size()});
  while (true) {
    Runner& runner = *std::ranges::min_element(runners, {}, &Runner::price);
    budget.foresee(runner.moves_ahead * least_work_of_a_move, 0, region.span());
    const uint64_t before = budget.spent();
    if (!runner.walk) {
      const Direction direction = runner.order.direction;
      runner.walk =
          std::make_unique<Walk>(first && direction == Direction::down
                                     ? std::move(first)
                                     : std::make_unique<Executor>(region, frame, direction, oracle, budget),
                                 runner.order, patience, budget, region.span());
    } else {
      runner.walk->step();
      runner.work_a_move = static_cast<double>(budget.spent() - before) / runner.moves_ahead;
    }
    if (runner.walk->is_over()) break;
    runner.spent += static_cast<double>(budget.spent() - before);
    runner.moves_ahead = runner.walk->moves_ahead();
  }
  Walk& winner = *std::ranges::find_if(runners, [](const Runner& runner) {
                    return runner.walk && runner.walk->is_over();
                  })->walk;
  if (auto failure = winner.failure()) return {nullptr, std::move(failure)};
  return {share(std::move(winner).outputs()), std::nullopt};
}

}  // namespace

Walked walk_region(Region& region, Row frame, const Oracle& oracle, Budget& budget) {
  try {
    return race(region, frame, oracle, budget);
  } catch (const Unsuited&) {
    return {};
  }
}

}  // namespace muster::odds::pools

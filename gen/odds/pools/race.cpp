#include "odds/pools/race.h"

#include <algorithm>

namespace muster::odds::pools {
namespace {

constexpr double work_of_a_listed_hand = 1000;
constexpr double least_work_of_a_move = 40;
// What the favourite may spend before another order starts, and how many times as much as each from then on.
constexpr double head_start = 3e6;
constexpr double handicap = 6;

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

struct Runner {
  Order order;
  bool is_favourite = false;
  std::unique_ptr<Walk> walk;
  double spent = 0;
  double moves_ahead = 1;
  double work_a_move = least_work_of_a_move;

  // What it will have cost after its next step.
  double price() const {
    const double work = spent + moves_ahead * work_a_move;
    return is_favourite ? work : head_start + handicap * work;
  }
};

Walked race(Region& region, Row frame, const Oracle& oracle, Budget& budget) {
  auto first = std::make_unique<Executor>(region, frame, Direction::down, oracle, budget);
  const double hands = hands_of(first->pools());
  // A walk whose states do not merge is slower than a list, so it gets no longer than that would take.
  const uint64_t last_work =
      budget.spent() + static_cast<uint64_t>(std::min(1e18, head_start + hands * work_of_a_listed_hand));
  std::vector<Runner> runners;
  for (const Order order : promising_orders(*first)) runners.push_back({order, runners.empty()});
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
                                 runner.order, budget, region.span());
    } else {
      runner.walk->step(last_work);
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

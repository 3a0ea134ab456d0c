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

class Race {
 public:
  Race(Region& region, Row frame, const Oracle& oracle, Budget& budget)
      : region_(region), frame_(frame), oracle_(oracle), budget_(budget) {
    const uint64_t start = budget.spent();
    spare_ = executor(Direction::down);
    patience_ = patience_for(*spare_, budget.spent() - start, budget);
    for (const Order order : promising_orders(*spare_)) runners_.push_back({order, runners_.size()});
  }

  Walked run() && {
    while (true) {
      const auto runner = std::ranges::min_element(runners_, {}, &Runner::price);
      budget_.foresee(runner->moves_ahead * least_work_of_a_move, 0, region_.span());
      if (!advanced(*runner)) {
        runners_.erase(runner);
      } else if (runner->walk->is_over()) {
        if (auto failure = runner->walk->failure()) return {nullptr, std::move(failure)};
        return {share(std::move(*runner->walk).outputs()), std::nullopt};
      }
    }
  }

 private:
  std::unique_ptr<Executor> executor(Direction direction) {
    if (spare_ && direction == Direction::down) return std::move(spare_);
    return std::make_unique<Executor>(region_, frame_, direction, oracle_, budget_);
  }

  // An outsider drops out if it is unsuited, or if one step costs more than the favourite has in all.
  bool advanced(Runner& runner) {
    const uint64_t before = budget_.spent();
    Patience patience = patience_;
    if (runner.seed > 0)
      patience.work = std::min(patience.work, before + static_cast<uint64_t>(runners_[0].price()));
    try {
      if (!runner.walk)
        runner.walk =
            std::make_unique<Walk>(executor(runner.order.direction), runner.order, budget_, region_.span());
      runner.walk->step(patience);
    } catch (const Unsuited&) {
      if (runner.seed == 0) throw;
      return false;
    }
    const auto work = static_cast<double>(budget_.spent() - before);
    if (runner.spent > 0) runner.work_a_move = work / runner.moves_ahead;
    runner.spent += work + 1;
    if (!runner.walk->is_over()) runner.moves_ahead = runner.walk->moves_ahead();
    return true;
  }

  Region& region_;
  Row frame_;
  const Oracle& oracle_;
  Budget& budget_;
  std::unique_ptr<Executor> spare_;  // which rated the orders, for the first that walks down
  Patience patience_;
  std::vector<Runner> runners_;
};

}  // namespace

Walked walk_region(Region& region, Row frame, const Oracle& oracle, Budget& budget) {
  try {
    return Race(region, frame, oracle, budget).run();
  } catch (const Unsuited&) {
    return {};
  }
}

}  // namespace muster::odds::pools

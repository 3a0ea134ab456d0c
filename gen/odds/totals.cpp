#include "odds/totals.h"

#include <algorithm>
#include <exception>
#include <mutex>

#include "base/split_mix.h"

namespace muster::odds {
namespace {

// Changing this changes every estimate of a given seed.
constexpr uint64_t runs_in_a_block = 250;
constexpr uint64_t blocks_in_a_batch = Sampling::usual_runs / runs_in_a_block;

// SplitMix's states lie on one cycle, so the blocks start at scattered places on it.
uint64_t seed_of_block(uint64_t seed, uint64_t block) {
  uint64_t state = split_mix(seed) ^ block;
  return split_mix(state);
}

// The limit is on the work, and fewer runs are a way to keep within it.
void foresee_runs(const Budget& budget, double work, const Span& place) {
  try {
    budget.foresee(work, 0, place);
  } catch (Error& error) {
    error.diagnostic.hint.text = "ask for fewer runs, or " + error.diagnostic.hint.text;
    throw;
  }
}

struct BlockOfRuns {
  Totals totals;
  uint64_t work = 0;
  int64_t bytes = 0;  // that it leaves in use
  std::exception_ptr failure;
};

class Estimator {
 public:
  Estimator(const lang::Library& library, const lang::Program& program,
            const std::vector<lang::Value>& arguments, const Sampling& sampling, Budget& budget)
      : library_(library), program_(program), arguments_(arguments), sampling_(sampling), budget_(budget) {}

  // The first block runs alone, to show what the rest will cost.
  Totals run(const host::Executor& executor) && {
    const uint64_t blocks = (sampling_.runs - 1) / runs_in_a_block + 1;
    const uint64_t start = budget_.spent();
    run_blocks(0, 1, executor);
    const uint64_t limited = sampling_.is_limited_by_batch ? std::min(blocks, blocks_in_a_batch) : blocks;
    foresee_runs(budget_, static_cast<double>(budget_.spent() - start) * static_cast<double>(limited - 1),
                 program_.span());
    for (uint64_t first = 1; first < blocks;) {
      const uint64_t end = std::min(blocks, (first / blocks_in_a_batch + 1) * blocks_in_a_batch);
      run_blocks(first, end, executor);
      if (sampling_.is_limited_by_batch) budget_.refund_to(start);
      first = end;
    }
    return std::move(totals_);
  }

 private:
  void run_blocks(uint64_t first, uint64_t end, const host::Executor& executor) {
    std::vector<BlockOfRuns> blocks(end - first);
    first_failed_ = end;
    executor.run(blocks.size(), [&](size_t index) { play(first + index, blocks[index]); });
    for (const BlockOfRuns& block : blocks) lang::meter.bytes += block.bytes;
    for (const BlockOfRuns& block : blocks) {
      if (block.failure) std::rethrow_exception(block.failure);
      totals_.add(block.totals);
      budget_.spend(block.work, program_.span());
    }
  }

  // Each has a fresh meter, so that it passes or fails alike on any thread.
  void play(uint64_t number, BlockOfRuns& block) {
    const lang::Meter outer = std::exchange(lang::meter, {});
    Budget budget = budget_.apart();
    budget.stop_when([&] {
      const std::scoped_lock lock(mutex_);
      return number > first_failed_ || budget_.should_stop();
    });
    try {
      SeededDice dice(seed_of_block(sampling_.seed, number));
      const uint64_t runs = std::min(runs_in_a_block, sampling_.runs - number * runs_in_a_block);
      sample_many(library_, program_, arguments_, runs, dice, budget,
                  [&](const Sample& sample) { block.totals.add(sample); });
    } catch (...) {
      block.failure = std::current_exception();
      const std::scoped_lock lock(mutex_);
      first_failed_ = std::min(first_failed_, number);
    }
    block.work = budget.spent();
    block.bytes = std::exchange(lang::meter, outer).bytes;
  }

  const lang::Library& library_;
  const lang::Program& program_;
  const std::vector<lang::Value>& arguments_;
  const Sampling& sampling_;
  Budget& budget_;
  Totals totals_;
  std::mutex mutex_;
  uint64_t first_failed_ = 0;  // the blocks after it need not finish
};

}  // namespace

void Totals::add(const Sample& sample) {
  results.at(sample.result) += Weight(1);
  for (const auto& [name, amount] : sample.tallies) {
    lang::meter.work += 300 + 2 * fraction_work(amount, amount);
    Tally& tally = tallies[name];
    tally.sum += amount;
    tally.squares += amount * amount;
  }
}

void Totals::add(const Totals& other) {
  results.add(other.results);
  for (const auto& [name, more] : other.tallies) {
    Tally& tally = tallies[name];
    lang::meter.work += 2 * fraction_work(tally.squares, more.squares);
    tally.sum += more.sum;
    tally.squares += more.squares;
  }
}

Totals estimated_totals(const lang::Library& library, const lang::Program& program,
                        const std::vector<lang::Value>& arguments, const Sampling& sampling,
                        const host::Executor& executor, Budget& budget) {
  return Estimator(library, program, arguments, sampling, budget).run(executor);
}

Totals rolled_totals(const lang::Library& library, const lang::Program& program, uint64_t runs,
                     DiceSource& dice, Budget& budget) {
  const uint64_t start = budget.spent();
  Totals totals;
  uint64_t done = 0;
  sample_many(library, program, {}, runs, dice, budget, [&](const Sample& sample) {
    totals.add(sample);
    if (++done % Sampling::usual_runs == 0) budget.refund_to(start);
    if (done != runs_in_a_block) return;
    const auto blocks_left =
        static_cast<double>(std::min(runs, Sampling::usual_runs) - done) / runs_in_a_block;
    foresee_runs(budget, static_cast<double>(budget.spent() - start) * blocks_left, program.span());
  });
  return totals;
}

}  // namespace muster::odds

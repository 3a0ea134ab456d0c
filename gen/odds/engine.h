// Exact odds, and estimates of them.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "host/executor.h"
#include "lang/library.h"
#include "odds/budget.h"
#include "odds/dice_source.h"
#include "odds/distribution.h"

namespace muster::odds {

// Answers questions about one library, and remembers the calls that it has worked out. Not for sharing
// between threads.
class Engine {
 public:
  Engine(lang::Library library, Budget& budget);
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine();

  // Throws Error (type, off-table, never-ends, limit), whose message names the call that shows the fault.
  // The engine can still be used afterwards, as it can after Stopped.
  Distribution distribution(const lang::Program& program, const std::vector<lang::Value>& arguments = {});
  // How often each result came in a sample, whose size is the total. See totals.h.
  Distribution estimate(const lang::Program& program, const std::vector<lang::Value>& arguments,
                        const Sampling& sampling, const host::Executor& executor);
  Distribution totals_of_rolls(const lang::Program& program, uint64_t runs, DiceSource& dice);
  // As distribution(), for steps that must not depend on a roll.
  lang::Value value(const lang::Program& program, const std::vector<lang::Value>& arguments = {});
  // An axis's list, or each legal combination of its modifier set (the empty one first). Throws Error
  // (limit) if there are more than `most`.
  std::vector<lang::Value> values_of(const lang::Axis& axis, size_t most = 10'000);

  // The `order` by which a program's outcomes are sorted. Empty if it has none.
  const std::vector<lang::Value>& order_of(const lang::Program& program) const;
  // For each row of a table, whether any question so far could read it.
  std::vector<bool> rows_reached(std::string_view table_id) const;
  void forget_rows_reached(std::string_view table_id);

  const lang::Library& library() const;
  Budget& budget() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace muster::odds

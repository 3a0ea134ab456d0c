// The work that one question may do. It is counted, not timed, so a kit passes or fails alike on every
// machine.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include "base/diagnostic.h"
#include "base/source.h"
#include "host/stack.h"
#include "lang/meter.h"

namespace muster::odds {

// A refusal for the size of an exact answer, which would not trouble a sampler.
class TooLarge : public Error {
 public:
  using Error::Error;
};

// Not for sharing between threads.
class Budget {
 public:
  // A unit of work takes about a nanosecond.
  static constexpr double standard_work = 7e9;
  static constexpr double standard_bytes = 1 << 30;

  // How deep the calls in progress go, in all the solvers and samplers that are within each other.
  struct Depth {
    size_t levels = 0;
    bool is_deep = false;  // within host::Stack::run_deep
  };

  // `factor` multiplies the work and the memory allowed. Without a stack, calls nest only some dozens deep.
  explicit Budget(double factor = 1, std::shared_ptr<const host::Stack> stack = nullptr);
  // An allowance of its own for a trial within the present call. It has the same stack, and stops with this.
  Budget nested(double factor) const;
  // What is left of this one, for a job on another thread. It neither stops nor reports with this.
  Budget apart() const;

  // Starts afresh for another question, which may do no more than `most` even if the budget is larger.
  void renew(uint64_t most);
  // Forgets the work done since `spent()` was this.
  void refund_to(uint64_t spent);

  // Throws TooLarge at `place` if too much memory is in use, and always once the work is used up.
  void spend(uint64_t work, const Span& place) {
    spent_ += work + std::exchange(lang::meter.work, 0);
    if (spent_ > next_poll_) poll(place);
  }
  // Refuses now what would use up the work or memory later. Spends nothing.
  void foresee(double work, double bytes, const Span& place) const;

  bool is_used_up() const { return spent_ > most_work_; }
  uint64_t spent() const { return spent_; }
  uint64_t left() const { return is_used_up() ? 0 : most_work_ - spent_; }
  int64_t most_bytes() const { return most_bytes_; }
  double factor() const { return factor_; }
  // Called many times a second with the share of the work that is spent, from 0 to 1.
  void on_progress(std::function<void(double)> report) { report_ = std::move(report); }
  // Asked as often. When it gives true, `spend` throws Stopped, after which the engine can still be used.
  void stop_when(std::function<bool()> should_stop) { should_stop_ = std::move(should_stop); }
  bool should_stop() const { return should_stop_ && should_stop_(); }

  const host::Stack& stack() const { return *stack_; }
  Depth& depth() { return depth_; }

 private:
  void poll(const Span& place);

  double factor_;
  uint64_t most_work_;
  int64_t most_bytes_;
  uint64_t spent_ = 0;
  uint64_t next_poll_ = 0;
  std::function<void(double)> report_;
  std::function<bool()> should_stop_;
  std::shared_ptr<const host::Stack> stack_;
  Depth depth_;
};

}  // namespace muster::odds

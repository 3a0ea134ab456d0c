#include "odds/budget.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/diagnostic.h"

namespace muster::odds {
namespace {

constexpr uint64_t work_between_polls = 5'000'000;
// Keeps the counts far from overflowing.
constexpr double largest_factor = 1e6;
// More than this would take hours, or more memory than a computer has.
constexpr double largest_advised = 100;
constexpr std::string_view simplify =
    "use fewer dice, or keep less from step to step (a count instead of a list, a tally instead of a "
    "counter)";

TooLarge too_much(std::string_view what, const Span& place, double factor, double factor_to_try) {
  Hint hint = std::string(simplify);
  if (factor_to_try <= std::min(largest_factor, std::max(largest_advised, 4 * factor)))
    hint = {hint.text + ", or allow more", Control::max_work,
            fmt::format("{:.0f}", std::ceil(factor_to_try))};
  return {Code::limit, place, fmt::format("this needs more {} than the limit allows", what), hint};
}

}  // namespace

Budget::Budget(double factor, std::shared_ptr<const host::Stack> stack)
    : factor_(std::clamp(factor, 0.0, largest_factor)),
      most_work_(static_cast<uint64_t>(standard_work * factor_)),
      most_bytes_(static_cast<int64_t>(standard_bytes * factor_)),
      stack_(stack ? std::move(stack) : std::make_shared<host::Stack>()) {}

Budget Budget::nested(double factor) const {
  Budget trial(factor, stack_);
  trial.should_stop_ = should_stop_;
  trial.depth_ = depth_;
  return trial;
}

Budget Budget::apart() const {
  Budget job(factor_, stack_);
  job.most_work_ = left();
  return job;
}

void Budget::refund_to(uint64_t spent) {
  next_poll_ -= std::min(next_poll_, spent_ - spent);
  spent_ = spent;
}

void Budget::renew(uint64_t most) {
  // The next poll stays as far off as it was, so that many small questions can be stopped too.
  const uint64_t to_next_poll = next_poll_ - std::min(spent_, next_poll_);
  spent_ = most_work_ - std::min(most, most_work_);
  next_poll_ = std::min(spent_ + to_next_poll, most_work_);
  lang::meter.work = 0;
}

void Budget::foresee(double work, double bytes, const Span& place) const {
  const double all_work = static_cast<double>(spent_) + work;
  const double all_bytes = static_cast<double>(lang::meter.bytes) + bytes;
  const double needed = 1.5 * std::max(all_work / standard_work, all_bytes / standard_bytes);
  if (all_work > static_cast<double>(most_work_)) throw too_much("work", place, factor_, needed);
  if (all_bytes > static_cast<double>(most_bytes_)) throw too_much("memory", place, factor_, needed);
}

void Budget::poll(const Span& place) {
  if (is_used_up()) throw too_much("work", place, factor_, factor_ * 4);
  if (lang::meter.bytes > most_bytes_) throw too_much("memory", place, factor_, factor_ * 4);
  if (should_stop()) throw Stopped();
  next_poll_ = std::min(spent_ + work_between_polls, most_work_);
  if (report_) report_(static_cast<double>(spent_) / static_cast<double>(most_work_));
}

}  // namespace muster::odds

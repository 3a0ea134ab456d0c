// Runs independent jobs, on as many cores as the host has.
#pragma once

#include <cstddef>
#include <functional>

namespace muster::host {

// This one runs them in turn.
class Executor {
 public:
  virtual ~Executor() = default;

  // Calls job(0) to job(count - 1), starting them in that order, and waits for all. Jobs must not throw.
  virtual void run(size_t count, const std::function<void(size_t)>& job) const {
    for (size_t index = 0; index < count; ++index) job(index);
  }
};

}  // namespace muster::host

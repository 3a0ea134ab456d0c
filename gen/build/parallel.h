#pragma once

#include <functional>

#include "base/diagnostic.h"

namespace muster::build {

// Runs jobs 0 to count - 1 on all cores. Their findings, and any Error that one throws, are merged in the
// order of the jobs. `progress` is told the share that is done.
void run_jobs(size_t count, const std::function<void(size_t, Diagnostics&)>& job, Diagnostics& diagnostics,
              const std::function<void(double)>& progress);

}  // namespace muster::build

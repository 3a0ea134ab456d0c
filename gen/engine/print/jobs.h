#pragma once

#include "engine/options.h"
#include "host/executor.h"

namespace muster::engine {

// Runs jobs 0 to count - 1 on the executor. Gives each one's findings, with any Error that it threw.
std::vector<Diagnostics> run_jobs(const host::Executor& executor, const Monitor& monitor,
                                  Monitor::Stage stage, size_t count,
                                  const std::function<void(size_t, Diagnostics&)>& job);

}  // namespace muster::engine

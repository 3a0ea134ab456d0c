#include "engine/print/jobs.h"

#include <mutex>

namespace muster::engine {

std::vector<Diagnostics> run_jobs(const host::Executor& executor, const Monitor& monitor,
                                  Monitor::Stage stage, size_t count,
                                  const std::function<void(size_t, Diagnostics&)>& job) {
  std::vector<Diagnostics> findings(count);
  std::mutex mutex;
  size_t done = 0;
  std::exception_ptr failure;
  executor.run(count, [&](size_t index) {
    std::unique_lock lock(mutex);
    if (failure) return;
    try {
      if (monitor.should_stop && monitor.should_stop()) throw Stopped();
      lock.unlock();
      findings[index].attempt([&] { job(index, findings[index]); });
      lock.lock();
      if (monitor.progress) monitor.progress(stage, static_cast<double>(++done) / count);
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
  return findings;
}

}  // namespace muster::engine

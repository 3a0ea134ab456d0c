#include "build/parallel.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

namespace muster::build {

void run_jobs(size_t count, const std::function<void(size_t, Diagnostics&)>& job, Diagnostics& diagnostics,
              const std::function<void(double)>& progress) {
  std::vector<Diagnostics> findings(count);
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  size_t done = 0;
  std::exception_ptr failure;
  const auto work = [&] {
    for (size_t index = next++; index < count; index = next++) {
      std::exception_ptr thrown;
      try {
        findings[index].attempt([&] { job(index, findings[index]); });
      } catch (...) {
        thrown = std::current_exception();
      }
      const std::lock_guard lock(mutex);
      if (thrown) failure = thrown;
      progress(static_cast<double>(++done) / count);
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (size_t i = 1; i < std::min<size_t>(count, std::thread::hardware_concurrency()); ++i)
      helpers.emplace_back(work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
  for (const Diagnostics& found : findings) diagnostics.merge(found);
}

}  // namespace muster::build

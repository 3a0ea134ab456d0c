#include <algorithm>
#include <atomic>
#include <thread>

#include "system/machine.h"

namespace muster::system {
namespace {

class ThreadExecutor : public host::Executor {
 public:
  void run(size_t count, const std::function<void(size_t)>& job) const override {
    std::atomic<size_t> next = 0;
    const auto work = [&] {
      for (size_t index = next++; index < count; index = next++) job(index);
    };
    std::vector<std::jthread> helpers;
    for (size_t i = 1; i < std::min<size_t>(count, std::thread::hardware_concurrency()); ++i)
      helpers.emplace_back(work);
    work();
  }
};

}  // namespace

std::shared_ptr<const host::Executor> executor() { return std::make_shared<ThreadExecutor>(); }

}  // namespace muster::system

// Deep recursion runs on a thread of its own, which has a large stack.
#include <pthread.h>

#include <cstdint>

#include "system/machine.h"

namespace muster::system {
namespace {

// Only the part that is used takes memory.
constexpr size_t large_stack_bytes = size_t{384} << 20;
constexpr size_t large_stack_margin = size_t{16} << 20;

thread_local uintptr_t large_stack_top = 0;  // 0 on other threads

uintptr_t stack_position() { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)); }

class ThreadStack : public host::Stack {
 public:
  bool run_deep(const std::function<void()>& work) const override {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, large_stack_bytes);
    const auto start = [](void* task) -> void* {
      large_stack_top = stack_position();
      (*static_cast<std::function<void()>*>(task))();
      return nullptr;
    };
    std::function<void()> task = work;
    pthread_t thread{};
    const bool started = pthread_create(&thread, &attributes, start, &task) == 0;
    if (started) pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return started;
  }

  bool has_room(size_t used, size_t more) const override {
    if (large_stack_top == 0) return Stack::has_room(used, more);
    return large_stack_top - stack_position() <= large_stack_bytes - large_stack_margin;
  }
};

}  // namespace

std::shared_ptr<const host::Stack> stack() { return std::make_shared<ThreadStack>(); }

}  // namespace muster::system

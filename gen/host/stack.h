// How deeply the host lets calls nest. Depth is counted in levels: one for each level of the syntax that is
// being evaluated, and a few for each call.
#pragma once

#include <cstddef>
#include <functional>

namespace muster::host {

// Safe to share between threads. This one has only the caller's own stack.
class Stack {
 public:
  // What any thread's stack is taken to hold. The engine goes deeper only within `run_deep`.
  static constexpr size_t ordinary_levels = 1000;

  virtual ~Stack() = default;

  // Runs `work`, which must not throw, where the host has most room, and waits for it. That may be on another
  // thread. Returns whether it could.
  virtual bool run_deep(const std::function<void()>& work) const {
    work();
    return true;
  }

  // Whether the caller, which is `used` levels deep, can go `more` levels deeper. Asked before every call.
  virtual bool has_room(size_t used, size_t more) const { return used + more <= ordinary_levels; }
};

}  // namespace muster::host

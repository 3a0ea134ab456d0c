// Counts the memory and work that values take, so that a question can be stopped before either runs out.
#pragma once

#include <cstdint>
#include <utility>

namespace muster::lang {

struct Meter {
  int64_t bytes = 0;
  uint64_t work = 0;  // done by code that has no budget to hand, and not yet charged to one
};

inline thread_local constinit Meter meter;

// Memory that stays on the meter for as long as this lives.
class Metered {
 public:
  Metered() = default;
  Metered(Metered&& other) noexcept : bytes_(std::exchange(other.bytes_, 0)) {}
  Metered& operator=(Metered&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Metered() { meter.bytes -= bytes_; }

  void add(int64_t bytes) {
    bytes_ += bytes;
    meter.bytes += bytes;
  }
  void set(int64_t bytes) { add(bytes - bytes_); }
  int64_t bytes() const { return bytes_; }

 private:
  int64_t bytes_ = 0;
};

}  // namespace muster::lang

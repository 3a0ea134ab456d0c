// Counts the memory and work that values take, so that a question can be stopped before either runs out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace muster::lang {

// Memory is charged in bytes that are the same on every host, and never by `sizeof`, so that a question at
// the limit falls alike everywhere. A value's handle and each digit of a large number take one word.
inline constexpr size_t word_bytes = 8;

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

#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <functional>
#include <string_view>

#include "base/split_mix.h"

namespace muster {

// Stands for some content in a cache: whatever is added in the same order gives the same digest. It differs
// between builds of the program, so it is never stored.
class Digest {
 public:
  Digest() = default;
  template <typename... Parts>
  static Digest of(const Parts&... parts) {
    return Digest().add(parts...);
  }

  template <typename... Parts>
  Digest& add(const Parts&... parts) {
    (mix(parts), ...);
    return *this;
  }

  auto operator<=>(const Digest&) const = default;
  struct Hash {
    size_t operator()(Digest digest) const { return digest.bits_; }
  };

 private:
  template <std::integral Number>
  void mix(Number number) {
    uint64_t state = split_mix(bits_) ^ static_cast<uint64_t>(number);
    bits_ = split_mix(state);
  }
  void mix(std::string_view text) { mix(std::hash<std::string_view>()(text) + text.size()); }
  void mix(Digest other) { mix(other.bits_); }

  uint64_t bits_ = 0;
};

}  // namespace muster

#pragma once

#include <algorithm>
#include <compare>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string_view>

#include "base/split_mix.h"

namespace muster {

// Stands for some content in a cache: whatever is added in the same order gives the same digest. It is the
// same on every machine, but may differ between versions of the program.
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
  void mix(std::string_view text) {
    uint64_t state = text.size();
    for (size_t at = 0; at < text.size(); at += sizeof state) {
      uint64_t word = 0;
      std::memcpy(&word, text.data() + at, std::min(sizeof word, text.size() - at));
      word ^= state;
      state = split_mix(word);
    }
    mix(state);
  }
  void mix(Digest other) { mix(other.bits_); }

  uint64_t bits_ = 0;
};

}  // namespace muster

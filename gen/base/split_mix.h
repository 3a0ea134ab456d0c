#pragma once

#include <cstdint>

namespace muster {

// SplitMix64: advances the state and gives its next random bits, the same on every machine.
constexpr uint64_t split_mix(uint64_t& state) {
  uint64_t bits = state += 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

}  // namespace muster

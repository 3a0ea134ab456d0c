// Sparse Gaussian elimination modulo a prime.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "odds/budget.h"

namespace muster::odds {

class ModularFactors {
 public:
  struct Entry {
    uint32_t column = 0;
    uint64_t value = 0;
  };
  using Matrix = std::vector<std::vector<Entry>>;

  // The prime must be below 2^60, and every row must have its diagonal entry. Nothing if a pivot is zero.
  static std::optional<ModularFactors> of(Matrix matrix, uint64_t prime, Budget& budget, const Span& place);

  // Turns a right-hand side into the solution.
  void solve(std::vector<uint64_t>& values) const;
  uint64_t prime() const { return prime_; }
  size_t entries() const { return entries_; }

 private:
  friend class Elimination;

  // `start` less the row times the values.
  uint64_t remainder(uint64_t start, const std::vector<Entry>& row,
                     const std::vector<uint64_t>& values) const;

  uint64_t prime_ = 0;
  size_t entries_ = 0;
  std::vector<uint32_t> order_;  // of the pivots
  Matrix lower_, upper_;         // without their diagonals
  std::vector<uint64_t> inverse_pivots_;
  lang::Metered memory_;
};

}  // namespace muster::odds

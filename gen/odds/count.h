// A number of ways: whole, never negative, and held in one word until it outgrows that.
#pragma once

#include <cstdint>
#include <optional>

#include "base/exact.h"

namespace muster::odds {

// The work of multiplying numbers of so many words, and of finding their greatest common divisor.
uint64_t product_work(size_t a_words, size_t b_words);
uint64_t gcd_work(size_t a_words, size_t b_words);
inline size_t words_in(const Integer& number) { return mpz_size(number.get_mpz_t()); }

// Arithmetic beyond one word puts its work on the meter.
class Count {
 public:
  Count(uint64_t small = 0) : small_(small) {}
  explicit Count(Integer number) : large_(std::move(number)) { shrink(); }

  bool is_small() const { return !large_; }
  uint64_t small() const { return small_; }
  size_t words() const { return large_ ? words_in(*large_) : 1; }
  double bits() const;
  Integer integer() const& { return large_ ? *large_ : Integer(static_cast<unsigned long>(small_)); }
  Integer integer() && { return large_ ? std::move(*large_) : Integer(static_cast<unsigned long>(small_)); }

  void add_product(const Count& a, const Count& b) {
    uint64_t product = 0;
    const bool fits = !large_ && !a.large_ && !b.large_ &&
                      !__builtin_mul_overflow(a.small_, b.small_, &product) &&
                      !__builtin_add_overflow(small_, product, &product);
    if (!fits) return add_large_product(a, b);
    small_ = product;
  }
  Count& operator*=(const Count& factor);
  // The result must be whole and not negative.
  Count& operator/=(const Count& divisor);
  Count& operator-=(const Count& part);

  friend Count operator*(const Count& a, const Count& b) {
    Count product;
    product.add_product(a, b);
    return product;
  }
  friend Count operator/(Count a, const Count& b) { return std::move(a /= b); }
  friend bool operator==(const Count& a, const Count& b) {
    return a.large_ ? b.large_ && *a.large_ == *b.large_ : !b.large_ && a.small_ == b.small_;
  }
  friend Count gcd(const Count& a, const Count& b);

 private:
  class View;

  void add_large_product(const Count& a, const Count& b);
  mpz_ptr widened();
  void shrink();

  uint64_t small_ = 0;
  std::optional<Integer> large_;
};

// The least number by which `total` must be multiplied to become a multiple of `divisor`.
Count missing_factor(const Count& total, const Count& divisor);
Count power(const Count& base, uint64_t exponent);
Count binomial(uint64_t n, uint64_t k);

}  // namespace muster::odds

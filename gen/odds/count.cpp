#include "odds/count.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lang/meter.h"

namespace muster::odds {

static_assert(sizeof(unsigned long) == sizeof(uint64_t) && sizeof(mp_limb_t) == sizeof(uint64_t),
              "the engine needs a 64-bit GMP");

// A count as GMP reads it, without a copy.
class Count::View {
 public:
  explicit View(const Count& count)
      : word_(count.small_),
        number_(count.large_ ? count.large_->get_mpz_t() : mpz_roinit_n(own_, &word_, 1)) {}
  View(const View&) = delete;
  operator mpz_srcptr() const { return number_; }

 private:
  mp_limb_t word_;
  mpz_t own_;
  mpz_srcptr number_;
};

uint64_t product_work(size_t a_words, size_t b_words) {
  constexpr size_t schoolbook_words = 32;
  constexpr size_t transform_words = 600;
  const auto [fewer, more] = std::minmax(a_words, b_words);
  if (fewer <= schoolbook_words) return 30 + more * (fewer + 1);
  const auto effective = static_cast<size_t>(std::sqrt(static_cast<double>(fewer * schoolbook_words)));
  return more * std::min(effective, transform_words);
}

uint64_t gcd_work(size_t a_words, size_t b_words) {
  const size_t fewer = std::min(a_words, b_words);
  return 2 * product_work(a_words, b_words) + 10 * product_work(fewer, fewer) + 150 * fewer;
}

double Count::bits() const {
  if (!large_) return small_ == 0 ? 0 : std::log2(static_cast<double>(small_));
  return static_cast<double>(mpz_sizeinbase(large_->get_mpz_t(), 2));
}

mpz_ptr Count::widened() {
  if (!large_) {
    large_.emplace();
    if (small_ != 0) *large_ = static_cast<unsigned long>(small_);
    lang::meter.work += 50;
  }
  return large_->get_mpz_t();
}

void Count::shrink() {
  if (!large_ || words_in(*large_) > 1) return;
  small_ = large_->get_ui();
  large_.reset();
}

void Count::add_large_product(const Count& a, const Count& b) {
  lang::meter.work += product_work(a.words(), b.words());
  mpz_addmul(widened(), View(a), View(b));
  shrink();
}

Count& Count::operator*=(const Count& factor) {
  if (!large_) return *this = *this * factor;
  lang::meter.work += product_work(words(), factor.words());
  mpz_mul(widened(), widened(), View(factor));
  shrink();
  return *this;
}

Count& Count::operator/=(const Count& divisor) {
  if (!large_) {
    small_ = divisor.large_ ? 0 : small_ / divisor.small_;
    return *this;
  }
  lang::meter.work += 2 * product_work(words() + 1 - divisor.words(), divisor.words());
  mpz_divexact(widened(), widened(), View(divisor));
  shrink();
  return *this;
}

Count& Count::operator-=(const Count& part) {
  if (!large_) {
    small_ -= part.small_;
    return *this;
  }
  lang::meter.work += product_work(words(), 1);
  mpz_sub(widened(), widened(), View(part));
  shrink();
  return *this;
}

Count gcd(const Count& a, const Count& b) {
  if (a.is_small() && b.is_small()) return std::gcd(a.small_, b.small_);
  Integer common;
  mpz_gcd(common.get_mpz_t(), Count::View(a), Count::View(b));
  // Euclid's steps number as many as the digits that the two do not share.
  const size_t unshared = std::max(std::min(a.words(), b.words()), words_in(common)) + 1 - words_in(common);
  lang::meter.work += gcd_work(std::max(a.words(), b.words()), unshared);
  return Count(std::move(common));
}

Count missing_factor(const Count& total, const Count& divisor) {
  return total == divisor ? Count(1) : divisor / gcd(total, divisor);
}

Count power(const Count& base, uint64_t exponent) {
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.integer().get_mpz_t(), exponent);
  lang::meter.work += 100 + product_work(words_in(result), words_in(result));
  return Count(std::move(result));
}

Count binomial(uint64_t n, uint64_t k) {
  Integer result;
  mpz_bin_uiui(result.get_mpz_t(), n, k);
  lang::meter.work += 100 + 4 * product_work(words_in(result), words_in(result));
  return Count(std::move(result));
}

}  // namespace muster::odds

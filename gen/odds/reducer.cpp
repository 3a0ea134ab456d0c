#include "odds/reducer.h"

#include <cstring>

#include "lang/meter.h"
#include "odds/count.h"

namespace muster::odds {

Reducer::Reducer(Integer denominator) : whole_(std::move(denominator)), rough_(whole_) {
  constexpr unsigned long largest_prime_tried = 1000;
  // One word is reduced sooner by Euclid.
  if (words_in(whole_) == 1) return;
  for (unsigned long prime = 2; prime <= largest_prime_tried && rough_ != 1; ++prime) {
    if (mpz_divisible_ui_p(rough_.get_mpz_t(), prime) == 0) continue;
    Factor& factor = factors_.emplace_back(Factor{prime});
    factor.power = mpz_remove(rough_.get_mpz_t(), rough_.get_mpz_t(), factor.prime.get_mpz_t());
  }
}

uint64_t Reducer::work_each() const {
  const size_t words = words_in(whole_);
  return 400 + words * (60 + 2 * factors_.size()) + product_work(words, words) +
         gcd_work(words, words_in(rough_));
}

void Reducer::append(std::string& text, const Integer& number) {
  numerator_ = number;
  common_ = 1;
  if (rough_ != 1) {
    common_ = gcd(numerator_, rough_);
    mpz_divexact(numerator_.get_mpz_t(), numerator_.get_mpz_t(), common_.get_mpz_t());
  }
  for (const auto& [prime, most] : factors_) {
    if (mpz_divisible_p(numerator_.get_mpz_t(), prime.get_mpz_t()) == 0) continue;
    const unsigned long power = mpz_remove(numerator_.get_mpz_t(), numerator_.get_mpz_t(), prime.get_mpz_t());
    mpz_pow_ui(part_.get_mpz_t(), prime.get_mpz_t(), std::min(power, most));
    common_ *= part_;
    if (power <= most) continue;
    mpz_pow_ui(part_.get_mpz_t(), prime.get_mpz_t(), power - most);
    numerator_ *= part_;
  }

  constexpr size_t most_kept_bytes = 16 << 20;
  if (kept_bytes_ > most_kept_bytes) {
    by_common_factor_.clear();
    kept_bytes_ = 0;
  }
  const auto [entry, is_new] = by_common_factor_.try_emplace(common_);
  if (is_new) {
    mpz_divexact(entry->second.number.get_mpz_t(), whole_.get_mpz_t(), common_.get_mpz_t());
    entry->second.digits = entry->second.number == 1 ? "" : "/" + entry->second.number.get_str();
    kept_bytes_ += 200 + words_in(whole_) * lang::word_bytes + entry->second.digits.size();
  }
  last_ = &entry->second;

  const size_t start = text.size();
  text.resize(start + mpz_sizeinbase(numerator_.get_mpz_t(), 10) + 1);
  text.resize(start + std::strlen(mpz_get_str(&text[start], 10, numerator_.get_mpz_t())));
  text += last_->digits;
}

}  // namespace muster::odds

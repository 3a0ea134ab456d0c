#include "odds/weight.h"

namespace muster::odds {

uint64_t fraction_work(const Rational& a, const Rational& b) {
  const size_t a_below = words_in(a.get_den());
  const size_t b_below = words_in(b.get_den());
  const size_t a_above = words_in(a.get_num());
  const size_t b_above = words_in(b.get_num());
  return product_work(a_above, b_above) +
         (gcd_work(a_above + a_below, b_below) + gcd_work(b_above + b_below, a_below)) / 4;
}

void Weight::add_tally(size_t number, const Rational& amount) {
  if (!tallies_) tallies_ = std::make_unique<Tallies>();
  std::vector<Rational>& sums = tallies_->sums;
  if (sums.size() <= number) {
    constexpr int64_t bytes_each = 100;
    const auto more = static_cast<int64_t>(number + 1 - sums.size());
    tallies_->memory.add(more * bytes_each +
                         static_cast<int64_t>(words_in(amount.get_num()) * lang::word_bytes));
    lang::meter.work += more * bytes_each;
    sums.resize(number + 1);
  }
  lang::meter.work += 60 + 2 * words_in(amount.get_num());
  if (sums[number].get_den() == 1 && amount.get_den() == 1) {
    sums[number].get_num() += amount.get_num();
  } else {
    lang::meter.work += fraction_work(sums[number], amount);
    sums[number] += amount;
  }
}

void Weight::add_tallies(const Weight& other, const Rational& factor) {
  const std::span<const Rational> sums = other.tallies();
  lang::meter.work += 100 + sums.size();
  for (size_t number = 0; number < sums.size(); ++number) {
    if (sums[number] == 0) continue;
    lang::meter.work += fraction_work(sums[number], factor);
    add_tally(number, sums[number] * factor);
  }
}

Weight Weight::take_tallies() {
  Weight taken;
  taken.tallies_ = std::move(tallies_);
  return taken;
}

void Weight::scale_tallies(const Rational& factor) {
  for (Rational& sum : tallies_->sums) {
    lang::meter.work += fraction_work(sum, factor);
    sum *= factor;
  }
}

Weight& Weight::operator-=(const Weight& part) {
  ways -= part.ways;
  if (part.tallies_) add_tallies(part, -1);
  return *this;
}

Weight& Weight::operator*=(const Count& factor) {
  ways *= factor;
  if (tallies_) scale_tallies(factor.integer());
  return *this;
}

Weight& Weight::operator/=(const Count& divisor) {
  ways /= divisor;
  if (tallies_) scale_tallies(Rational(1, divisor.integer()));
  return *this;
}

Weight power(const Weight& base, uint64_t exponent) {
  Weight result(power(base.ways, exponent));
  if (base.has_tallies() && exponent > 0)
    result.add_tallies(base, (power(base.ways, exponent - 1) * exponent).integer());
  return result;
}

}  // namespace muster::odds

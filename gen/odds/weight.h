// How likely a state is, and what its paths have tallied.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "lang/meter.h"
#include "odds/count.h"

namespace muster::odds {

// Over a total that many weights share, `ways` is a probability, and each tally is the sum over the paths of
// their probability times what they tallied. Multiplying two weights joins their paths end to end.
class Weight {
 public:
  Weight(Count count = 0) : ways(std::move(count)) {}
  Weight(const Weight& other) : ways(other.ways) {
    if (other.tallies_) add_tallies(other, 1);
  }
  Weight(Weight&&) noexcept = default;
  Weight& operator=(Weight other) noexcept {
    ways = std::move(other.ways);
    tallies_ = std::move(other.tallies_);
    return *this;
  }

  bool has_tallies() const { return tallies_ != nullptr; }
  // By number. Those past the end are 0.
  std::span<const Rational> tallies() const {
    return tallies_ ? tallies_->sums : std::span<const Rational>();
  }
  void add_tally(size_t number, const Rational& amount);
  // Adds the other's tallies alone, times `factor`.
  void add_tallies(const Weight& other, const Rational& factor);
  // Leaves this with none, and returns them as a weight of no ways.
  Weight take_tallies();

  void add_product(const Weight& a, const Weight& b) {
    ways.add_product(a.ways, b.ways);
    if (a.tallies_) add_tallies(a, b.ways.integer());
    if (b.tallies_) add_tallies(b, a.ways.integer());
  }
  Weight& operator+=(const Weight& other) {
    ways.add_product(other.ways, 1);
    if (other.tallies_) add_tallies(other, 1);
    return *this;
  }
  Weight& operator-=(const Weight& part);
  Weight& operator*=(const Count& factor);
  Weight& operator/=(const Count& divisor);
  friend Weight operator*(const Weight& a, const Weight& b) {
    Weight product;
    product.add_product(a, b);
    return product;
  }

  Count ways;

 private:
  struct Tallies {
    std::vector<Rational> sums;
    lang::Metered memory;
  };

  void scale_tallies(const Rational& factor);

  std::unique_ptr<Tallies> tallies_;
};

Weight power(const Weight& base, uint64_t exponent);

// The work of one operation on two fractions.
uint64_t fraction_work(const Rational& a, const Rational& b);

}  // namespace muster::odds

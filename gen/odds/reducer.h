// Puts many fractions of one denominator into lowest terms.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/exact.h"

namespace muster::odds {

// A denominator that comes from dice has only small prime factors. Trying those is many times quicker than a
// greatest common divisor, and the few denominators that remain are each turned into digits once.
class Reducer {
 public:
  explicit Reducer(Integer denominator);

  // Appends "3/8", or "1" if the denominator cancels. Leaves the reduced fraction in `numerator()` and
  // `denominator()`. The number must be above zero.
  void append(std::string& text, const Integer& number);
  const Integer& numerator() const { return numerator_; }
  const Integer& denominator() const { return last_->number; }
  // What one fraction costs, in the budget's units.
  uint64_t work_each() const;

 private:
  struct Factor {
    Integer prime;
    unsigned long power = 0;
  };
  struct Denominator {
    Integer number;
    std::string digits;
  };

  Integer whole_;
  std::vector<Factor> factors_;
  Integer rough_;  // what is left of the denominator without them
  std::map<Integer, Denominator> by_common_factor_;
  size_t kept_bytes_ = 0;
  Integer numerator_, common_, part_;
  const Denominator* last_ = nullptr;
};

}  // namespace muster::odds

// The answer to a question: exact, or else the counts of a sample.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lang/value.h"

namespace muster::odds {

struct Outcome {
  lang::Value value;
  Integer weight;  // above zero; its chance is this over the distribution's total
};

// How to estimate.
struct Sampling {
  static constexpr uint64_t usual_runs = 10'000;
  static constexpr uint64_t least_runs = 100;
  static constexpr uint64_t most_runs = 1'000'000'000;

  uint64_t runs = usual_runs;
  uint64_t seed = 1;
  // The limit on work holds for each batch of the usual number of runs, so that one who asks for more may
  // wait for them. A kit cannot ask that.
  bool is_limited_by_batch = false;
};

struct Distribution {
  // Ascending: false first, and text by the `order` of the procedure or table that gave it.
  std::vector<Outcome> outcomes;
  Integer total = 1;
  std::map<std::string, Rational> tallies;          // the mean of each that the steps can reach
  std::map<std::string, Rational> tally_variances;  // only if it was sampled
  bool uses_default_explosion = false;              // a `!` was rolled, which stops after nine more dice

  Rational chance(const Outcome& outcome) const;
  // By the language's `==`, so true also finds 1.
  Rational chance_of(const lang::Value& value) const;
  // The only outcome, or null if there are several.
  const lang::Value* certain() const { return outcomes.size() == 1 ? &outcomes[0].value : nullptr; }
  bool is_boolean() const;
  // Nothing unless every outcome is a number. Booleans alone are not.
  std::optional<Rational> mean() const;
  std::optional<Rational> variance() const;
};

// Places in an `order`. What it does not list comes after all that it does.
class Ranking {
 public:
  explicit Ranking(const std::vector<lang::Value>& order);
  size_t rank_of(const lang::Value& value) const;
  bool lists(const lang::Value& value) const { return ranks_.contains(value); }
  // The order of outcomes. It ranks the text inside lists and records too.
  std::strong_ordering compare(const lang::Value& a, const lang::Value& b) const;

 private:
  std::map<lang::Value, size_t> ranks_;
};

// Whether it is text, or has some at any depth.
bool holds_text(const lang::Value& value);
// Puts values in the order that outcomes have: those in `order` as listed there, before any others.
void sort_values(std::vector<lang::Value>& values, const std::vector<lang::Value>& order);

}  // namespace muster::odds

#include "odds/confidence.h"

#include <algorithm>
#include <cmath>

namespace muster::odds {
namespace {

constexpr double normal_quantile = 1.959963984540054;

uint64_t runs_of(const Distribution& odds) { return odds.total.get_ui(); }

// Student's, by the first terms of its series. It uses no function that differs from one machine to another.
Confidence around_mean(const Rational& mean, const Rational& variance, uint64_t runs) {
  constexpr double z = normal_quantile;
  const double freedom = std::max(1.0, static_cast<double>(runs) - 1);
  const double quantile = z + z * (z * z + 1) / (4 * freedom) +
                          z * (5 * z * z * z * z + 16 * z * z + 3) / (96 * freedom * freedom);
  const double margin = quantile * std::sqrt(approximate(variance) / freedom);
  return {approximate(mean) - margin, approximate(mean) + margin};
}

}  // namespace

Confidence confidence_in_chance(const Rational& share, uint64_t runs) {
  const double p = approximate(share);
  const double pull = normal_quantile * normal_quantile / static_cast<double>(runs);
  const double centre = (p + pull / 2) / (1 + pull);
  const double margin = std::sqrt(pull * p * (1 - p) + pull * pull / 4) / (1 + pull);
  return {share == 0 ? 0 : centre - margin, share == 1 ? 1 : centre + margin};
}

std::optional<Confidence> confidence_in_mean(const Distribution& odds) {
  if (odds.is_boolean())
    return confidence_in_chance(odds.chance_of(lang::Value::boolean(true)), runs_of(odds));
  const std::optional<Rational> mean = odds.mean();
  if (!mean) return std::nullopt;
  return around_mean(*mean, odds.variance().value_or(0), runs_of(odds));
}

Confidence confidence_in_tally(const Distribution& odds, const std::string& name) {
  if (!odds.tallies.contains(name)) return {};
  return around_mean(odds.tallies.at(name), odds.tally_variances.at(name), runs_of(odds));
}

int places_within(double margin) {
  constexpr int most_places = 6;
  int places = 0;
  for (; places < most_places && margin <= 0.1; ++places) margin *= 10;
  return places;
}

}  // namespace muster::odds

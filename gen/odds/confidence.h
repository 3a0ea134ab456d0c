// How far an estimate may be from the truth. Each interval holds it 19 times in 20.
#pragma once

#include <optional>
#include <string>

#include "odds/distribution.h"

namespace muster::odds {

struct Confidence {
  double low = 0;
  double high = 0;

  double margin() const { return (high - low) / 2; }
};

// Wilson's interval, for something that happened in this share of the runs.
Confidence confidence_in_chance(const Rational& share, uint64_t runs);
// These need a distribution that was sampled. Booleans count as 1 and 0, and other outcomes have no mean.
std::optional<Confidence> confidence_in_mean(const Distribution& odds);
Confidence confidence_in_tally(const Distribution& odds, const std::string& name);

// The decimal places that mean something in a figure with this margin, from 0 to 6.
int places_within(double margin);

}  // namespace muster::odds

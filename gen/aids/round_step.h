#pragma once

#include <cmath>

namespace muster::aids {

// The least of 1, 2, 5, 10, 20 and so on, up or down, that is at least `least`.
inline double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (power * factor >= least * (1 - 1e-9)) return power * factor;
  }
  return power * 10;
}

}  // namespace muster::aids

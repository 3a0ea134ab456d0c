// Exact odds the slow way: the sampler plays every possible sequence of rolls.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "odds/sampler.h"

namespace muster::odds::testing {

struct Enumerated {
  std::map<lang::Value, Rational> chances;
  std::map<std::string, Rational> tallies;
};

// Gives the first face of every new roll, and then counts through the rest like an odometer.
class EveryRoll : public DiceSource {
 public:
  int64_t face(int64_t faces, const Span& /*place*/) override {
    probability_ /= static_cast<long>(faces);
    return choose(faces);
  }

  Chance chance(const Rational& p, const Span& /*place*/) override {
    const bool happened = p == 1 || (p != 0 && choose(2) == 1);
    probability_ *= happened ? p : Rational(1 - p);
    return {happened, std::nullopt};
  }

  const Rational& probability() const { return probability_; }

  bool next_path() {
    while (!path_.empty() && path_.back().first == path_.back().second) path_.pop_back();
    if (path_.empty()) return false;
    ++path_.back().first;
    at_ = 0;
    probability_ = 1;
    return true;
  }

 private:
  int64_t choose(int64_t options) {
    if (at_ == path_.size()) path_.emplace_back(1, options);
    return path_[at_++].first;
  }

  std::vector<std::pair<int64_t, int64_t>> path_;  // each choice, and how many options it had
  size_t at_ = 0;
  Rational probability_ = 1;
};

// Nothing if there are more than `most_paths`. Throws the first fault that it meets.
inline std::optional<Enumerated> enumerate(const lang::Library& library, const lang::Program& program,
                                           int most_paths) {
  Enumerated all;
  EveryRoll rolls;
  Budget budget;
  do {
    if (most_paths-- == 0) return std::nullopt;
    const Sample played = sample(library, program, {}, rolls, budget, Tracing::off);
    all.chances[played.result] += rolls.probability();
    for (const auto& [name, amount] : played.tallies) all.tallies[name] += amount * rolls.probability();
  } while (rolls.next_path());
  return all;
}

}  // namespace muster::odds::testing

// What the property tests share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "odds/enumeration.h"
#include "odds/support.h"

namespace muster::odds::testing {

// MUSTER_PROPERTY_SEEDS=20000 makes a longer run.
inline int seed_count() {
  const char* wanted = std::getenv("MUSTER_PROPERTY_SEEDS");
  return wanted != nullptr ? std::atoi(wanted) : 500;
}

inline void expect_same(const Distribution& fast, const Enumerated& plain) {
  std::map<lang::Value, Rational> chances;
  Rational sum = 0;
  for (const Outcome& outcome : fast.outcomes) {
    EXPECT_GT(outcome.weight, 0);
    sum += chances[outcome.value] = fast.chance(outcome);
  }
  EXPECT_EQ(sum, 1);
  const bool has_number =
      std::ranges::any_of(plain.chances, [](const auto& entry) { return entry.first.is_number(); });
  std::map<lang::Value, Rational> expected;
  for (const auto& [value, chance] : plain.chances) {
    const bool stray = value.is_boolean() && has_number;
    expected[stray ? lang::Value::number(value.rational()) : value] += chance;
  }
  EXPECT_TRUE(chances == expected) << shown(fast);
  for (const auto& [name, mean] : fast.tallies)
    EXPECT_EQ(mean, plain.tallies.contains(name) ? plain.tallies.at(name) : 0) << name;
  for (const auto& [name, mean] : plain.tallies) EXPECT_TRUE(fast.tallies.contains(name)) << name;
}

}  // namespace muster::odds::testing

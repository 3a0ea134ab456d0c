// Estimates, and how far they can be trusted.
#include <gmock/gmock.h>

#include <array>

#include "odds/confidence.h"
#include "odds/random_steps.h"
#include "odds/support.h"

namespace muster::odds::testing {
namespace {

class LastJobFirst : public host::Executor {
 public:
  void run(size_t count, const std::function<void(size_t)>& job) const override {
    while (count > 0) job(--count);
  }
};

Distribution estimate_of(const std::string& steps, const Sampling& sampling,
                         const host::Executor& executor = host::Executor(), double work = 1) {
  Budget budget(work, system::stack());
  return Engine({}, budget).estimate(compiled(steps), {}, sampling, executor);
}

bool holds(const Confidence& confidence, const Rational& truth) {
  return confidence.low <= truth.get_d() && truth.get_d() <= confidence.high;
}

TEST(Estimates, ASeedGivesOneAnswerHoweverTheJobsAreRun) {
  const std::string steps = "n = 0; while d6 > 1 { n += d4; tally turns }; n";
  const Sampling sampling{.runs = 2100, .seed = 9};
  const Distribution in_turn = estimate_of(steps, sampling);
  EXPECT_EQ(in_turn.total, 2100);
  for (const Distribution& other :
       {estimate_of(steps, sampling, LastJobFirst()), estimate_of(steps, sampling, *system::executor())}) {
    EXPECT_EQ(shown(other), shown(in_turn));
    EXPECT_EQ(other.tallies, in_turn.tallies);
  }
  EXPECT_NE(shown(estimate_of(steps, {.runs = 2100, .seed = 10})), shown(in_turn));
}

TEST(Estimates, TheFirstFaultIsTheSameHoweverTheJobsAreRun) {
  const auto fault_with = [](const host::Executor& executor) {
    return fault_from([&] { estimate_of("if d2000 == 1 { [1][1 + d1000] } else { 0 }", {}, executor); });
  };
  EXPECT_THAT(fault_with(host::Executor()), ::testing::HasSubstr("there is no item"));
  EXPECT_EQ(fault_with(LastJobFirst()), fault_with(host::Executor()));
  EXPECT_EQ(fault_with(*system::executor()), fault_with(host::Executor()));
}

// Of 400 intervals that each hold with a chance of 95%, from 366 to 392 do, in all but 2 cases in 1,000.
TEST(Estimates, IntervalsHoldTheTruthNineteenTimesInTwenty) {
  const std::string steps = "hits = count(3, d6 >= 5); tally cost += hits * hits; hits";
  const Distribution exact = odds_of(steps);
  const lang::Value two = lang::Value::integer(2);
  std::array<int, 3> held{};
  for (uint64_t seed = 0; seed < 400; ++seed) {
    const Distribution sampled = estimate_of(steps, {.runs = 300, .seed = seed});
    held[0] += holds(confidence_in_chance(sampled.chance_of(two), 300), exact.chance_of(two));
    held[1] += holds(confidence_in_mean(sampled).value_or(Confidence()), exact.mean().value_or(0));
    held[2] += holds(confidence_in_tally(sampled, "cost"), exact.tallies.at("cost"));
  }
  EXPECT_THAT(held, ::testing::Each(::testing::AllOf(::testing::Ge(366), ::testing::Le(392))));
}

TEST(Estimates, WhatNeverCameIsNotRuledOut) {
  EXPECT_EQ(confidence_in_chance(0, 1000).low, 0);
  EXPECT_NEAR(confidence_in_chance(0, 1000).high, 0.0038, 0.0001);
  EXPECT_NEAR(confidence_in_chance(1, 1000).low, 0.9962, 0.0001);
}

TEST(Estimates, TooManyRunsAreRefusedBeforeTheyAreMade) {
  Budget budget;
  const host::Executor executor;
  EXPECT_THAT(fault_from([&] {
                Engine({}, budget).estimate(compiled("100d6"), {}, {.runs = 100'000'000}, executor);
              }),
              ::testing::HasSubstr("ask for fewer runs"));
  EXPECT_LT(static_cast<double>(budget.spent()), Budget::standard_work / 1000);
  // The work of all these runs is over the limit, and that of a batch is not.
  EXPECT_NE(fault_from([&] { estimate_of("d6", {.runs = 60'000}, executor, 0.001); }), "no fault");
  EXPECT_EQ(estimate_of("d6", {.runs = 60'000, .is_limited_by_batch = true}, executor, 0.001).total, 60'000);
}

TEST(Estimates, ItsMemoryDoesNotGrowWithTheRuns) {
  const auto most_bytes = [](uint64_t runs) {
    Budget budget;
    SeededDice dice(1);
    int64_t most = 0;
    const lang::Library library = library_of({.procedures = {procedure("both", {"x"}, "[x, x]")}});
    sample_many(library, compiled("tally t; both(pool(2, d4))", library), {}, runs, dice, budget,
                [&](const Sample&) { most = std::max(most, lang::meter.bytes); });
    return most;
  };
  EXPECT_EQ(most_bytes(5000), most_bytes(500));
}

TEST(Property, RollsWithoutATraceAreTheSameRolls) {
  for (int seed = 1; seed <= 150; ++seed) {
    const std::string helper = RandomSteps(seed + 1'000'000, false).routine() + "\nreturn b";
    const lang::Library library = library_of({.procedures = {procedure("helper", {"a"}, helper)}});
    const lang::Program program = compiled(RandomSteps(seed, true).routine(), library);
    Budget budget;
    SeededDice dice(seed);
    SeededDice same_dice(seed);
    std::vector<std::pair<lang::Value, std::map<std::string, Rational>>> traced, untraced;
    const std::string fault = fault_from([&] {
      while (traced.size() < 5) {
        const Sample roll = sample(library, program, {}, dice, budget);
        traced.emplace_back(roll.result, roll.tallies);
      }
    });
    const auto take = [&](const Sample& roll) { untraced.emplace_back(roll.result, roll.tallies); };
    EXPECT_EQ(fault_from([&] { sample_many(library, program, {}, 5, same_dice, budget, take); }), fault);
    EXPECT_TRUE(traced == untraced) << seed;
  }
}

}  // namespace
}  // namespace muster::odds::testing

// The fast methods against slow ones, the work that they take, and the limits.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "odds/reducer.h"
#include "odds/support.h"

namespace muster::odds::testing {
namespace {

using ::testing::HasSubstr;

// Lists and a multiplication keep the solver from seeing a sum of like dice.
std::string die_by_die(int count, const std::string& die) {
  return fmt::format("t = [0]; repeat {} {{ t = [1 * t[1] + {}] }}; t[1]", count, die);
}

TEST(Methods, PowersEqualRepeatedAddition) {
  for (const std::string die :
       {"d20", "d6!", "(d6 >= 5)", "pick([-3, 0, 0, 6])", "d4 / 3", "pick([0, 1, 1000000])", "d66"}) {
    EXPECT_EQ(answer(fmt::format("sum(5, {})", die)), answer(die_by_die(5, die))) << die;
  }
}

TEST(Methods, LongSumsAndComparisonsEqualPairs) {
  for (const std::string sign : {"+", "-", "<", "<=", "==", "!=", ">=", ">"}) {
    EXPECT_EQ(answer(fmt::format("26d6 {} 3d20 * 2", sign)),
              answer(fmt::format("a = 26d6; b = 3d20 * 2; a {} b", sign)))
        << sign;
  }
}

TEST(Methods, KeptDiceEqualListedPools) {
  for (const std::string use : {"sum(highest(3, @))", "sum(lowest(4, @))", "(@)[2]", "(@)[5]",
                                "lowest(2, highest(3, @))", "min(@)"}) {
    for (const std::string hand :
         {"pool(6, pick([1, 2, 2, 7/2, 9]))", "draw([1, 1, 1, 2, 3, 3, 4, 5, 5], 6)"}) {
      const size_t at = use.find('@');
      EXPECT_EQ(answer(std::string(use).replace(at, 1, hand)),
                answer(std::string(use).replace(at, 1, hand + " + []")))
          << use << hand;
    }
  }
}

TEST(Methods, OpposedPoolsEqualListedPairs) {
  const std::string fight =
      "a = pool(5, d4){0}; b = pool(4, d3 + 1){0}; w = 0; for i in 1..len(b) {{ w += a[i] > b[i] }}; w";
  EXPECT_EQ(answer(fmt::format(fmt::runtime(fight), "")), answer(fmt::format(fmt::runtime(fight), " + []")));
}

TEST(Methods, AWalkHasTheGamblersRuinOdds) {
  const Distribution walk =
      odds_of("at = 70; while at > 0 and at < 200 { at += pick([-1, 1]); tally steps }; at");
  EXPECT_EQ(shown(walk), "0: 13/20, 200: 7/20");
  EXPECT_EQ(walk.tallies.at("steps"), 70 * 130);
}

TEST(Methods, ALoopWhosePivotIsTheFirstPrimeTriesAnother) {
  EXPECT_EQ(answer("x = 1; while x > 0 { x = if chance(1/1000000000000000003) { 0 } else { 3 - x } }; x"),
            "0");
}

TEST(Methods, ReducerGivesLowestTerms) {
  const Integer total = Integer("1000003") * Integer("221073919720733357899776");  // a large prime times 6^30
  Reducer reducer(total);
  for (const Integer& ways :
       {Integer(1), Integer(2000006), Integer(Integer(1) << 70), Integer(total / 9), total}) {
    std::string text;
    reducer.append(text, ways);
    EXPECT_EQ(text, Rational(Rational(ways) / total).get_str());
  }
}

// Work is counted, so this is the same on every machine. Listing the states would take over a hundred times
// more.
TEST(Work, NaturalPhrasingsStayCheap) {
  const lang::Library library = library_of({.procedures = {procedure("fight", {"a", "d"}, R"(
      if a == 0 or d == 0 { return d == 0 }
      x = pool(min(3, a), d6); y = pool(min(2, d), d6)
      for i in 1..min(a, d, 2) { if x[i] > y[i] { d -= 1 } else { a -= 1 } }
      fight(a, d))")}});
  for (const char* steps :
       {"fight(30, 30)",
        "a = 30; d = 30; while a > 0 and d > 0 { x = pool(min(3, a), d6); y = pool(min(2, d), d6)\n"
        "for i in 1..min(len(x), len(y)) { if x[i] > y[i] { d = d - 1 } else { a = a - 1 } } }; d == 0",
        "x = 0; repeat 500 { x += d6 }; x",
        "hits = 0; for x in pool(100, d6) { if x == 6 { hits += 2 } else if x >= 4 { hits += 1 } }; hits",
        "p = pool(50, d6); s = 0; for x in p { s += x >= 5 }; g = 0; for y in p { g += y == 1 }; s > g",
        "bag = []; repeat 15 { bag += [0, 1] }; run = 0; best = 0\n"
        "for x in deal(bag, 30) { run = x * (run + 1); best = max(best, run) }; best",
        "p = pool(60, d10); sum(highest(5, p))",
        "a = pool(7, d6); b = pool(7, d6); w = 0; for i in 1..7 { w += a[i] > b[i] }; w",
        "n = count(40, d6 > 2); sum(count(n, d6 > 3), d3)"}) {
    EXPECT_EQ(fault(steps, library, 0.02), "no fault") << steps;
  }
}

TEST(Limits, WhatCannotFinishIsRefusedBeforeTheWorkIsDone) {
  for (const char* steps : {"10000d100", "10001d2", "pool(100, d20)", "d1000000000", "500d100kh250",
                            "1..1000000", "repeat 1000000000 { x = d6 }; 1",
                            "x = 0; repeat 1000000000000 { x += 1 }; x", "n = 0; while d6 < 6 { n += 1 }; n",
                            "xs = [1]; repeat 30 { xs += xs }; xs", "x = []; repeat 99 { x = [x] }; x"}) {
    Budget budget;
    EXPECT_THAT(fault_from([&] { Engine({}, budget).distribution(compiled(steps)); }),
                ::testing::StartsWith("limit"))
        << steps;
    EXPECT_LT(static_cast<double>(budget.spent()), Budget::standard_work / 100) << steps;
  }
}

TEST(Limits, AGrowingCounterGetsAdvice) {
  EXPECT_THAT(fault("n = 0; while d6 < 6 { n += 1 }; n"), HasSubstr("n = min(n + 1, 20)"));
  EXPECT_THAT(fault("x = 0; while x != 10 { x += d6 }; x", {}, 0.005), HasSubstr("'x' may be growing"));
  EXPECT_THAT(fault("x = 1; while x > 0 { x += 1 }; x", {}, 0.001), HasSubstr("tally"));
}

TEST(Limits, DeepOrLongStepsAreRefused) {
  EXPECT_EQ(answer(std::string(64, '(') + "1" + std::string(64, ')')), "1");
  EXPECT_THAT(fault(std::string(65, '(') + "1" + std::string(65, ')')), HasSubstr("64 levels"));
  EXPECT_THAT(fault(std::string(100'000, '-') + "1"), HasSubstr("64 levels"));
  std::string chain = "1";
  for (int i = 0; i < 5000; ++i) chain += "+1";
  EXPECT_THAT(fault(chain), HasSubstr("400 links"));
}

TEST(Limits, AnEngineCanBeUsedAfterAFault) {
  const lang::Library library = library_of({.procedures = {procedure("f", {"n"}, "tally t; 6 / (n - d2)")}});
  Budget budget;
  Engine engine(library, budget);
  EXPECT_THAT(fault_from([&] { engine.distribution(compiled("f(2)", library)); }), HasSubstr("in f(n: 2)"));
  const Distribution later = engine.distribution(compiled("f(3)", library));
  EXPECT_EQ(shown(later), "3: 1/2, 6: 1/2");
  EXPECT_EQ(later.tallies.at("t"), 1);
}

Sample played(const std::string& steps, DiceSource&& dice) {
  Budget budget(0.05);
  return sample({}, compiled(steps), {}, dice, budget);
}

TEST(Sampler, TakesTheDiceThatWereThrown) {
  const Sample roll = played("x = 3d6kh2 + d10; [x, d66, d2!, chance(30%), pick([7, 8]), deal([4, 5, 6], 2)]",
                             ForcedDice({1, 5, 3, 0, 2, 4, 2, 1, 30, 2, 2, 2}));
  EXPECT_EQ(lang::to_text(roll.result), "[18, 24, 3, true, 8, [5, 6]]");
  EXPECT_EQ(roll.trace[0].name, "3d6kh2");
  EXPECT_EQ(lang::to_text(lang::Value::list(roll.trace[0].inputs)), "[1, 5, 3]");
  EXPECT_THAT(fault_from([] { played("2d6", ForcedDice({3})); }), HasSubstr("run out after 1"));
  EXPECT_THAT(fault_from([] { played("d6", ForcedDice({7})); }), HasSubstr("is 7, but the steps need a d6"));
}

// The first outputs of SplitMix64 from 0 are 0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4 and 0x06C45D188009454F.
TEST(Sampler, ASeedGivesTheSameRollsEverywhere) {
  EXPECT_EQ(lang::to_text(played("[d256, d256, d256]", SeededDice(0)).result),
            fmt::format("[{}, {}, {}]", 0xAF + 1, 0xF4 + 1, 0x4F + 1));
}

TEST(Sampler, NoticesWhatNeverEnds) {
  EXPECT_THAT(fault_from([] { played("while d6 < 7 { x = 1 }; 1", SeededDice(1)); }),
              ::testing::StartsWith("never-ends"));
  EXPECT_THAT(fault_from([] { played("given d6 > 6; 1", SeededDice(1)); }),
              ::testing::StartsWith("never-ends"));
}

}  // namespace
}  // namespace muster::odds::testing

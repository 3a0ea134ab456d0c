// The walk over the faces of pools.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>

#include "base/strings.h"
#include "odds/plain_evaluator.h"
#include "odds/properties.h"
#include "odds/random_pools.h"
#include "odds/support.h"

namespace muster::odds::testing {
namespace {

using lang::Value;

lang::Table table_of(const std::string& id, const std::vector<std::pair<std::string, Value>>& rows) {
  lang::Table table{.id = id, .clamp = true, .between = lang::Between::down};
  for (const auto& [key, value] : rows) table.rows.push_back({lang::parse_key(typed(key)), {{value}}});
  return table;
}

lang::Library items_for_pools() {
  return library_of(
      {.tables = {table_of(
                      "effect",
                      {{"0-1", Value::integer(2)}, {"2", Value::integer(0)}, {"3-5", Value::integer(3)}}),
                  table_of("verdict", {{"1", Value::text("miss")}, {"2", Value::text("hit")}})},
       .modifier_sets = {{.id = "cover",
                          .entries = {{.id = "wall", .add = -1}, {.id = "smoke", .times = 2}}}},
       .procedures = {
           procedure("loud", {}, "n = d2; tally noise += n; n + 1"),
           procedure("spread", {"dice"}, "if len(dice) == 0 { 0 } else { max(dice) - min(dice) }"),
           procedure("first_above", {"dice", "bar"}, "for die in dice { if die > bar { return die } }; 0")}});
}

// The same tables and modifiers, as arithmetic.
const PlainItems plain_items = {
    {"effect",
     [](const std::vector<Value>& key) {
       return Value::integer(plain_number(key[0]) < 2 ? 2 : plain_number(key[0]) < 3 ? 0 : 3);
     }},
    {"verdict",
     [](const std::vector<Value>& key) { return Value::text(plain_number(key[0]) < 2 ? "miss" : "hit"); }},
    {"cover", [](const std::vector<Value>& inputs) {
       const size_t chosen = inputs[1].items().size();
       return Value::number((plain_number(inputs[0]) - (chosen > 0 ? 1 : 0)) * (chosen > 1 ? 2 : 1));
     }}};

// The solver lists a pool that it can see is as small as these, so their dice are disguised.
std::string disguised(const std::string& steps) {
  return replace_all(replace_all(replace_all(steps, ", d3)", ", 4 - d3)"), ", d2)", ", 3 - d2)"),
                     "pick([1, 3])", "2 * d2 - 1");
}

TEST(Property, PoolsEqualBruteForce) {
  constexpr int most_paths = 700;
  const lang::Library library = items_for_pools();
  int compared = 0;
  for (int seed = 1; seed <= seed_count() && !HasFailure(); ++seed) {
    const std::string steps = disguised(RandomPools(seed).steps());
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, steps));
    Diagnostics faults;
    const std::optional<lang::Program> program = library.compile(typed(steps), {}, faults);
    if (!program) continue;
    try {
      const std::optional<Enumerated> plain =
          PlainEvaluator(library, plain_items).odds_of(*program, most_paths);
      if (!plain) continue;
      expect_same(odds_of(steps, library), *plain);
      ++compared;
    } catch (const PlainFault&) {
      EXPECT_THAT(fault(steps, library),
                  ::testing::AnyOf(::testing::StartsWith("type"), ::testing::StartsWith("off-table")));
    }
  }
  EXPECT_GT(compared, seed_count() / 2);
}

struct PoolQuestion {
  std::string heading;
  std::vector<std::string> ways = {""};
};

std::vector<PoolQuestion> pool_questions() {
  std::ifstream file(MUSTER_SOURCE_DIR "/tests/odds/pool_questions.txt");
  std::vector<PoolQuestion> questions;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("== ")) {
      questions.push_back({line});
    } else if (line == "--") {
      questions.back().ways.emplace_back();
    } else if (!questions.empty()) {
      questions.back().ways.back() += line + '\n';
    }
  }
  std::erase_if(questions,
                [](const PoolQuestion& question) { return question.heading.starts_with("== hard "); });
  return questions;
}

double mean_score(const Distribution& odds) {
  Rational mean = 0;
  for (const Outcome& outcome : odds.outcomes) {
    long position = 0;
    for (const Value& item : outcome.value.is_list() ? outcome.value.items() : std::span(&outcome.value, 1))
      mean += ++position * item.rational() * odds.chance(outcome);
  }
  return mean.get_d();
}

// Most of them have millions of hands, which a twentieth of the usual work could not list.
TEST(Pools, EachQuestionIsCheapHoweverItIsWritten) {
  const std::vector<PoolQuestion> questions = pool_questions();
  EXPECT_GE(questions.size(), 24U);
  for (const auto& [heading, ways] : questions) {
    SCOPED_TRACE(heading);
    const Distribution first = odds_of(ways.at(0), {}, 0.05);
    EXPECT_NEAR(mean_score(first), std::stod(heading.substr(heading.rfind('=') + 1)), 1e-9);
    EXPECT_EQ(shown(odds_of(ways.at(1), {}, 0.05)), shown(first));
  }
}

TEST(Pools, AProcedureThatTakesAPoolIsWalkedToo) {
  EXPECT_EQ(shown(odds_of("spread(pool(40, d20))", items_for_pools(), 0.02)),
            answer("p = pool(40, d20); p[1] - p[40]"));
}

// What a lead in one pool leaves open would be too much to remember face by face.
TEST(Pools, PairedPoolsKeepAbreast) {
  const std::string pools = "a = pool(8, d12); b = pool(8, d12); n = 0\n";
  const Rational excess =
      odds_of(pools + "for i in 1..8 { n += max(0, a[i] - b[i]) }; n", {}, 0.05).mean().value_or(0);
  Rational by_place = 0;
  for (int i = 1; i <= 8; ++i)
    by_place += odds_of(fmt::format("max(0, pool(8, d12)[{0}] - pool(8, d12)[{0}])", i)).mean().value_or(0);
  EXPECT_EQ(excess, by_place);
}

TEST(Pools, PairedPoolsStayCheapWhereTheLoopRolls) {
  const Distribution wins = odds_of(
      "a = pool(10, d10); b = pool(10, d10); n = 0; for i in 1..10 { n += a[i] + d6 > b[i] }; n", {}, 0.2);
  Rational by_place = 0;
  for (int i = 1; i <= 10; ++i)
    by_place +=
        odds_of(fmt::format("1 * (pool(10, d10)[{0}] + d6 > pool(10, d10)[{0}])", i)).mean().value_or(0);
  EXPECT_EQ(wins.mean(), by_place);
}

TEST(Pools, ARareFaultShowsAHandThatHasIt) {
  EXPECT_THAT(fault("p = pool(30, d10); q = pool(30, d10); 1 / (count(p, 7) + count(q, 2) - 60)", {}, 0.02),
              ::testing::HasSubstr("divides by zero"));
  EXPECT_THAT(fault("p = pool(20, d20); top = []; for x in p { if x > 1 { top += [x] } }; top[1]", {}, 0.02),
              ::testing::HasSubstr("there is no item 1 in []"));
  EXPECT_THAT(fault("p = pool(20, d20); if count(p, 3) == 20 { first_above(p, \"a\") } else { 0 }",
                    items_for_pools(), 0.02),
              ::testing::HasSubstr("in first_above(dice: [3, 3, 3"));
}

TEST(Pools, GivenConditionsOnAPool) {
  EXPECT_EQ(answer("p = pool(30, d10); given count(p, 10) >= 29; tally ones += count(p, 1); p[30] == 10"),
            "false: 270/271, true: 1/271");
  EXPECT_EQ(
      odds_of("p = pool(30, d10); given count(p, 10) >= 29; tally ones += count(p, 1); 0").tallies.at("ones"),
      Rational(30, 271));
}

TEST(Pools, NumbersThatOutgrowTheTermsAreStillExact) {
  EXPECT_EQ(answer("n = 1; for x in pool(8, d6) { n = n * 1000000 }; n"), "1" + std::string(48, '0'));
  EXPECT_EQ(mean_of("p = pool(8, d6); count(p, 6) * 3000000000 + count(p, 1) * 0"), "4000000000");
}

}  // namespace
}  // namespace muster::odds::testing

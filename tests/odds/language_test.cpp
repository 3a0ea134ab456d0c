// What each statement and function of the language means.
#include <gmock/gmock.h>

#include "odds/support.h"

namespace muster::odds::testing {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

void expect_answers(const Cases& cases, const lang::Library& library = {}) {
  for (const auto& [steps, expected] : cases) EXPECT_EQ(answer(steps, library), expected) << steps;
}

void expect_faults(const Cases& cases, const lang::Library& library = {}) {
  for (const auto& [steps, expected] : cases)
    EXPECT_THAT(fault(steps, library), ::testing::HasSubstr(expected)) << steps;
}

TEST(Language, ArithmeticIsExact) {
  expect_answers({{"0.1 + 0.2", "3/10"},
                  {"20% * 3", "3/5"},
                  {"2 + 3 * -4 / 8", "1/2"},
                  {"true + true", "2"},
                  {"[round(5/2), round(-5/2), floor(-1/2), ceil(-1/2), abs(-3)]", "[3, -3, -1, 0, 3]"},
                  {"[mod(-1, 3), mod(1, -3), mod(7/2, 1), clamp(9, 1, 6)]", "[2, -2, 1/2, 6]"},
                  {"2305843009213693951 * 4 + 4 - 9223372036854775807", "1"},
                  {"6 × 2 − 1 ≥ 11 and “a” == 'a' and 1 ≤ 1", "true"},
                  {"not 1 == 2 or 1 / 0 > 1", "true"}});
}

TEST(Language, ListsRangesAndRecords) {
  expect_answers(
      {{"5..45 by 20", "[5, 25, 45]"},
       {"3..1", "[]"},
       {"1..1 + 1", "[1, 2]"},
       {"[1] + [2, 3]", "[1, 2, 3]"},
       {"[2 in 1..3, 2.5 in 1..3, 4 not in [4]]", "[true, false, false]"},
       {"[highest(2, [1, 5, 3]), lowest(2, [1, 5, 3]), highest(9, [1, 2])]", "[[5, 3], [3, 1], [2, 1]]"},
       {"(b: 1, a: 2) == (a: 2, b: 1)", "true"},
       {"r = (hp: [3, 3], n: 0); r.hp[2] -= 1; r.n = 7; r", "(hp: [3, 2], n: 7)"}});
}

TEST(Language, ADieIsRolledWhereItIsWritten) {
  expect_answers({{"x = d6; x - x", "0"},
                  {"d2 - d2", "-1: 1/4, 0: 1/2, 1: 1/4"},
                  {"0d6", "0"},
                  {"d6!=6", "false: 1/6, true: 5/6"},
                  {"(d2)d1", "1: 1/2, 2: 1/2"},
                  {"2D2kl1", "1: 3/4, 2: 1/4"},
                  {"explode(d2, 2)", "1: 1/2, 3: 1/4, 5: 1/8, 6: 1/8"},
                  {"chance(150%)", "true"},
                  {"pool(2, d2)", "[1, 1]: 1/4, [2, 1]: 1/2, [2, 2]: 1/4"},
                  {"deal([1, 1, 2], 2)", "[1, 1]: 1/3, [1, 2]: 1/3, [2, 1]: 1/3"},
                  {"draw([1, 1, 2], 2)", "[1, 1]: 1/3, [2, 1]: 2/3"}});
  EXPECT_EQ(mean_of("4d6kh3"), "15869/1296");
  EXPECT_EQ(mean_of("d66"), "77/2");
  EXPECT_EQ(mean_of("d(66)"), "67/2");
  EXPECT_EQ(mean_of("d%"), "101/2");
  EXPECT_EQ(answer("2d6!"), answer("sum(2, explode(d6, 9))"));
  EXPECT_TRUE(odds_of("d6!").uses_default_explosion);
}

TEST(Language, OutcomesAscend) {
  expect_answers(
      {{R"(pick(["36-40", "6-10", "b", "A"]))", R"("6-10": 1/4, "36-40": 1/4, "A": 1/4, "b": 1/4)"},
       {"pick([true, 1, 2])", "1: 2/3, 2: 1/3"}});
  EXPECT_FALSE(odds_of("d2 == 1").mean());
}

TEST(Language, Statements) {
  expect_answers({{"if 1 > 2 { 1 }\nelse if 2 > 1 { 2 }\nelse { 3 }", "2"},
                  {"n = 2; repeat n { n += 1 }; n", "4"},
                  {"for x in 1..9 { if x > 3 { return x } }; 0", "4"},
                  {"x = 1; y = x + if true { x = 5; 1 } else { 2 }; [x, y]", "[5, 2]"},
                  {"go = true; while go { r = d2; go = r == 2 }; r # set by the first turn", "1"},
                  {"x = (1 +\n 2); x", "3"},
                  {"x = d4; given x > 2; x", "3: 1/2, 4: 1/2"},
                  {"n = 0; while d2 == 1 { n += 1 }; 7", "7"}});
}

TEST(Language, TalliesPassUpThroughCallsButNotFromRejectedAttempts) {
  const lang::Library library =
      library_of({.procedures = {procedure("shot", {}, "tally shots; x = d6; given x > 3; x")}});
  EXPECT_EQ(odds_of("sum(100, shot())", library).tallies.at("shots"), 100);
  EXPECT_EQ(odds_of("while d6 < 6 { tally turns }; 0").tallies.at("turns"), 5);
  EXPECT_EQ(odds_of("x = d6; tally t += x; given x > 4; 0").tallies.at("t"), Rational(11, 2));
  EXPECT_EQ(odds_of("if false { tally never }; 0").tallies.at("never"), 0);
}

TEST(Language, WhatReadsOneWayAndWouldComputeAnotherIsRefused) {
  expect_faults(
      {{"count(3, d6)", "type at 10: a condition must be true or false"},
       {"x = 2; if x { 1 } else { 0 }", "type at 11: a condition must be true or false, but this is 2"},
       {"d6 == 1 or 2", "type at 12"},
       {"1 < d6 < 4", "syntax at 8: comparisons cannot be chained"},
       {"1/2d6", "syntax at 1: this reads as a fraction of a die"},
       {"x = 3\n- 1", "does not carry on from the line above"},
       {"x = 1; x == 2; x", "write a single ="},
       {"highest(2, 3d6)", "pool(3, d6)"}});
}

TEST(Language, CountTakesTriesOrAList) {
  const lang::Library library = library_of({.procedures = {procedure("of", {"a", "b"}, "count(a, b)")}});
  expect_answers({{R"(count([1, "a", 1, true], 1))", "3"},
                  {"count(pool(2, d2), 2)", "0: 1/4, 1: 1/2, 2: 1/4"},
                  {"xs = [1, 1, 2]; count(xs, d3)", "0: 1/3, 1: 1/3, 2: 1/3"},
                  {"xs = [true, false, true]; count(xs, 1 < 2)", "2"},
                  {"[of([4, 4], 4), of(3, true), of(3, false)]", "[2, 3, 0]"}},
                 library);
  expect_faults({{"count(5d6, 6)", "pool(3, d6)"},
                 {"n = 3; count(n, d6)", "a condition must be true or false"},
                 {"n = 3; count(n, 6)", "a condition must be true or false"}});
}

TEST(Language, ABlockIsAnExpression) {
  EXPECT_EQ(mean_of("count(20, { x = d6; if x == 1 { x = d6 }; x >= 3 })"), "140/9");
  expect_answers({{"y = { x = 2; x * 3 } + 1; [x, y]", "[2, 7]"},
                  {"x = 1; x + { x = 5; x }", "6"},
                  {"{ x = 1 }; { { x + 1 } }", "2"},
                  {"x = 0; false and { x = 1; true }; x", "0"}});
  expect_faults({{"{1, 2}", "square brackets"},
                 {"{ x = 1 }", "without a result"},
                 {"sum(2, {})", "without a result"},
                 {"n = 0; sum(2, { n += 1; n })", "cannot be changed"}});
}

TEST(Language, SlipsGetHints) {
  expect_faults({{"d6 >= 4+", "write d6 >= 4"},
                 {"n = 3; nd6", "(n)d6"},
                 {"7 % 2", "mod(a, b)"},
                 {"if d6 = 6 { 1 }", "write =="},
                 {"true && false", "write 'and'"},
                 {"4d6dl1", "4d6kh3"},
                 {"flor(1)", "did you mean 'floor'?"},
                 {"(1 + 2", "syntax at 1"},
                 {"d6 = 3", "looks like dice"},
                 {"12\"", "inch mark"},
                 {"x = 3", "without giving a result"},
                 {"", "no steps"},
                 {"tally n; n", "cannot be read"},
                 {"count(1)", "count(10, d6 >= 4)"}});
}

TEST(Language, NoProbabilityIsDroppedSilently) {
  expect_faults(
      {{"if d6 > 3 { x = 1 }; x", "unknown-name at 22: 'x' may have no value yet"},
       {"repeat d2 - 1 { x = 1 }; x", "'x' has no value yet"},
       {"if d6 > 1 { 1 }", "without a result"},
       {"6 / (d6 - 1)", "divides by zero"},
       {"[1, 2][d3]", "off-table at 1: there is no item 3 in [1, 2]"},
       {"p = pool(4, d6); t = 0; for i in 1..5 { t += p[i] }; t", "there is no item 5"},
       {"(d2 - 2)d6", "cannot be negative"},
       {"draw([1], 2)", "a deck of 1"},
       {"max(pool(0, d6))", "empty list"},
       {"x = d3; while x != 3 { x = d2 }; x", "never-ends at 9: this loop never ends once x = 1"},
       {"x = 1; n = 0; while x > 0 { n += 1 }; n", "never-ends at 15: this loop never ends once x = 1"},
       {"given d6 > 6; 1", "never-ends at 1"}});
}

TEST(Language, AFaultOnAPathNotTakenIsNoFault) {
  EXPECT_EQ(answer("x = d2 - 1; if chance(0) or x > 0 { d1 + 6 / x } else { 0 }"), "0: 1/2, 7: 1/2");
}

lang::Library sample_kit() {
  const auto key = [](const std::string& text) { return lang::parse_key(typed(text)); };
  const auto word = [](const std::string& text) { return lang::Cell{lang::Value::text(text)}; };
  const lang::Cell nothing{lang::Value::integer(0)};
  return library_of(
      {.constants = {{"reach", {}, lang::Value::integer(50)}},
       .tables = {{.id = "crt",
                   .columns = {key("1:2"), key("1:1"), key("3:1")},
                   .rows = {{key("1"), {word("lost"), word("lost"), word("draw")}},
                            {key("2"), {word("lost"), word("draw"), word("won")}}},
                   .order = {word("lost").value, word("draw").value, word("won").value},
                   .clamp = true,
                   .between = lang::Between::down},
                  {.id = "wounds",
                   .fields = {"fled", "dead"},
                   .rows = {{key("1"), {nothing, nothing}}, {key("2"), {nothing, {.roll = typed("d2")}}}}}},
       .modifier_sets = {{"fire",
                          {},
                          {{.id = "scrub", .times = Rational(1, 2), .group = "cover"},
                           {.id = "wall", .times = Rational(1, 4), .group = "cover"},
                           {.id = "aimed", .add = 10, .max = 2}}}},
       .decks = {{"bag", {}, {{word("red").value, 2}, {word("blue").value, 1}}}},
       .procedures = {procedure("hurt", {"bonus"}, "wounds(d2 + bonus).dead"),
                      procedure("volley", {"n"}, "hurt(n - 1)"),
                      procedure("again", {}, "if d6 == 6 { again() } else { 1 }"),
                      procedure("down", {"n"}, "if n == 0 { 0 } else { chance(n == 1) + down(n - 1) }"),
                      procedure("floor", {"x"}, "\"the kit's own\""),
                      procedure("fight", {"odds"}, "result = crt(d2, odds); result")}});
}

TEST(Language, KitItemsAreCalledAlike) {
  expect_answers({{"crt(1, 5/2)", "\"lost\""},
                  {"crt(9, 9)", "\"won\""},
                  {"[shift(crt, 3/2, 1), shift(crt, 1, -5)]", "[3, 1/2]"},
                  {"fight(odds: pick([1, 3]))", R"("lost": 1/4, "draw": 1/2, "won": 1/4)"},
                  {"[crt(d2, 1), 1]", R"(["lost", 1]: 1/2, ["draw", 1]: 1/2)"},
                  {"(result: crt(d2, 1))", R"((result: "lost"): 1/2, (result: "draw"): 1/2)"},
                  {"hurt(0)", "0: 1/2, 1: 1/4, 2: 1/4"},
                  {R"(fire(reach, ["scrub", "aimed", "aimed"]))", "35"},
                  {"draw(bag, 1)[1]", R"("blue": 1/3, "red": 2/3)"},
                  {"floor(1)", "\"the kit's own\""},
                  {"down(9999)", "1"}},
                 sample_kit());
}

TEST(Language, AFaultNamesTheInputsThatShowIt) {
  expect_faults({{"volley(2)", "no row of 'wounds' covers 3, in hurt(bonus: 1), reached from volley(n: 2)"},
                 {R"(fire(1, ["scrub", "wall"]))", "cannot both apply"},
                 {R"(fire(1, ["scrub", "scrub"]))", "at most once"},
                 {R"(fire(1, ["amed"]))", "did you mean 'aimed'?"},
                 {"wounds(1).daed", "unknown-name at 11"},
                 {"again()", "use `while`"},
                 {"down(-1)", "limit of 10000"},
                 {"reach -= 1; reach", "cannot be changed"}},
                sample_kit());
}

TEST(Language, WhatUsesABrokenItemStaysSilent) {
  Diagnostics diagnostics;
  const lang::Library library({.procedures = {procedure("a", {}, "b() + lost(1, 2)"),
                                              procedure("b", {}, "1 +"), procedure("c", {}, "1")},
                               .broken = {"lost"}},
                              diagnostics);
  EXPECT_FALSE(library.compile(typed("a()"), {}, diagnostics));
  EXPECT_TRUE(library.compile(typed("c()"), {}, diagnostics));
  EXPECT_EQ(diagnostics.all().size(), 1U);
  EXPECT_EQ(library.references_of("a").size(), 2U);
}

TEST(Language, AModifierSetIsAnAxisOfItsLegalCombinations) {
  Budget budget;
  Diagnostics diagnostics;
  Engine engine(sample_kit(), budget);
  const std::vector<lang::Value> all =
      engine.values_of(engine.library().compile_axis(typed("m in fire"), diagnostics).value_or(lang::Axis()));
  ASSERT_EQ(all.size(), 9U);
  EXPECT_EQ(lang::to_text(all.front()), "[]");
  EXPECT_EQ(lang::to_text(all.back()), R"(["wall", "aimed", "aimed"])");
}

}  // namespace
}  // namespace muster::odds::testing

#include "support/kits.h"

namespace muster::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string example_in(const std::string& toml) {
  return replace_all(PrintedKit(toml).text("public/rulebook"), "  ", " ");
}

std::string fault_in(const std::string& toml) {
  MemoryKit kit(toml.c_str());
  const Diagnostics errors = kit.workspace.check().errors();
  return errors.all().empty() ? "" : errors.all()[0].message;
}

const std::string lancers = R"toml(
procedures.points = { title = "Melee points", inputs = ["men", "lead"], steps = "men * (25 + 10 * lead)" }
procedures.kills = { title = "Kills", inputs = ["points"], steps = "floor(points / 100) + (d100 <= mod(points, 100))" }
[procedures.melee]
inputs = ["attackers", "defenders"]
steps = "(won: kills(points(attackers, 4)), lost: kills(points(defenders, 0)))"
[[examples]]
)toml";

TEST(WorkedExamples, PutTheNumbersIntoEachSumUnderItsActor) {
  const std::string text = example_in(lancers + R"toml(
    of = "melee(5, 4)"
    dice = [18, 61]
    names = { attackers = "lancers", won = "Boers killed" }
    actors = { attackers = "The lancers", defenders = "the Boers" }
  )toml");
  EXPECT_THAT(text, HasSubstr("The lancers Melee points: 5 lancers × (25 + 10 × lead 4) = 5 × 65 = 325 "
                              "325 points ÷ 100 → 3, remainder 25 "
                              "Roll d100, needing 25 or less: 18 Yes Kills: 3 + 1 = 4 "
                              "The Boers Melee points: 4 men ×"));
  EXPECT_THAT(text, HasSubstr("Result: lost 1, 4 Boers killed"));
}

TEST(WorkedExamples, SayWhoseRollIsWhoseUnasked) {
  EXPECT_THAT(
      example_in(R"toml(
    procedures.score = { inputs = ["skill"], steps = "d20 + skill" }
    examples = [{ of = "knight = score(3); squire = score(1); knight > squire", dice = [9, 14] }]
  )toml"),
      HasSubstr(
          "Knight Roll d20 9 9 Knight: 9 + skill 3 = 12 Squire Roll d20 14 14 Squire: 14 + skill 1 = 15 "
          "Knight 12 > squire 15? No"));
}

TEST(WorkedExamples, GiveEachThrowALineOfItsOwn) {
  EXPECT_THAT(example_in(R"toml(
    examples = [{ of = "hits = count(3, d8 >= 4); wounds = count(hits, d8 < 5); wounds", dice = [4, 1, 6, 2, 8] }]
  )toml"),
              HasSubstr("Hits: Roll d8, needing 4 or more 4 1 6 2 Wounds: Roll d8, needing under 5 2 8 1"));
  EXPECT_THAT(example_in(R"toml(
    modifiers.aim.entries = [{ id = "cover", label = "In cover", add = -1 }]
    examples = [{ of = 'count(4, aim(d8, ["cover"]) >= 5)', dice = [6, 2, 5, 6], equals = 2 }]
  )toml"),
              HasSubstr("Roll d8 6 2 5 6 In cover (−1) 5, 1, 4, 5 Needing 5 or more 2"));
}

const char* const combat = R"toml(
[tables.crt]
title = "Combat"
roll = "d8"
columns = ["1:1", "2:1", "3:1"]
between = "down"
clamp = true
rows = [["1-3", "AR", "NE", "DR"], ["4-8", "NE", "EX", "DE"]]
[[examples]]
of = "crt(d8, shift(crt, 17 / 5, -1))"
dice = [4]
)toml";

TEST(WorkedExamples, ShowRatiosAndShifts) {
  EXPECT_THAT(example_in(combat),
              HasSubstr("Odds: 17 to 5 3:1 3:1, shifted 1 left 2:1 Roll d8 4 4 Combat: 4, 2:1 EX"));
}

TEST(WorkedExamples, MarkTheRowColumnAndCellThatWereRead) {
  const PrintedKit kit(combat);
  std::vector<std::string> marked;
  page::for_each_item(kit.first_page("public/rulebook").items,
                      [&](const page::Item& item, const page::Transform&) {
                        const auto* run = std::get_if<page::GlyphRun>(&item);
                        if (run != nullptr && run->colour == page::white) marked.push_back(run->text);
                      });
  EXPECT_THAT(marked, testing::ElementsAre("2:1", "4-8", "EX"));
}

TEST(WorkedExamples, MentionALimitOnlyWhereItBites) {
  const auto with = [](const std::string& die) {
    return example_in("examples = [{ of = 'min(5, d8 + 2)', dice = [" + die + "] }]");
  };
  EXPECT_THAT(with("7"), HasSubstr("7 + 2, but at most 5 5"));
  EXPECT_THAT(with("2"), HasSubstr("2 + 2 = 4"));
}

const std::string turn = lancers + R"toml(
title = "a turn"
text = "In all, {{ charge.won }} fall."
[[examples.stages]]
title = "The charge"
id = "charge"
of = "riders = 5; melee(riders, 4)"
dice = [18, 61]
working = false
after = "{{ riders }} ride in, roll {{ dice[1] }}, and lose {{ result.lost }}."
[[examples.stages]]
title = "The pursuit"
of = "(riders - charge.lost) * d8"
dice = [3]
)toml";

TEST(WorkedExamples, CarryValuesFromStageToStageAndIntoTheirWords) {
  const std::string text = example_in(turn + "equals = 12");
  EXPECT_THAT(
      text,
      HasSubstr("Example: a turn In all, 4 fall. The charge 5 ride in, roll 18, and lose 1. The pursuit"));
  EXPECT_THAT(text, HasSubstr("(5 riders − lost 1) × 3 = 4 × 3 = 12"));
  EXPECT_THAT(text, Not(HasSubstr("325")));
}

TEST(WorkedExamples, CheckEveryStageAndEveryName) {
  EXPECT_EQ(fault_in(turn + "equals = 15"), "the example gives 12, not 15");
  EXPECT_EQ(fault_in(lancers + "of = 'melee(5, 4)'\ndice = [1, 1]\nnames.atackers = 'lancers'"),
            "nothing in this example's working is called 'atackers'");
  EXPECT_THAT(fault_in("examples = [{ stages = [{ dice = [1] }] }]"), HasSubstr("'of'"));
}

TEST(WorkedExamples, GiveOnlyTheAnswerOfAVeryLongWorking) {
  EXPECT_THAT(example_in("examples = [{ text = 'Count.', of = 'n = 0; repeat 30000 { n += 2 }; n' }]"),
              HasSubstr("Count. Result 60"));
}

}  // namespace
}  // namespace muster::test

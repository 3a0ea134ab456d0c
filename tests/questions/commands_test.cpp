// `muster odds`, `roll` and `diff`, as a user meets them.
#include <gmock/gmock.h>

#include "questions/ask.h"

namespace muster::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Questions : public testing::Test {
 protected:
  Questions() {
    folder_.write("game.toml", R"toml(
[constants]
need = 4
pace = 6

[tables.morale]
rows = [["1-3", "runs"], ["4+", "holds"]]

[procedures.test]
inputs = ["bonus"]
steps = 'morale(d6 + bonus)'

[odds.hits]
of = "count(dice, d6 >= need)"
rows = "dice in 1..2"
show = "at_least"

[odds.march]
of = "pace * turns + need / 100"
rows = "turns in [1]"
show = "mean"

[[examples]]
title = "A four"
of = "d6 >= need"
dice = [4]
equals = true
)toml");
  }

  Reply muster(const std::string& arguments) { return ask(folder_, arguments); }

 private:
  Scratch folder_;
};

TEST_F(Questions, JsonHasListsRecordsAndTallies) {
  EXPECT_EQ(muster(R"(odds --json 'tally t += 1/2; (b: [true, "x"], a: 1/3)')").out,
            "{\"outcomes\": [\n  {\"value\": {\"a\": \"1/3\", \"b\": [true, \"x\"]}, \"p\": \"1\", "
            "\"decimal\": 1}\n ],\n"
            " \"mean\": null,\n \"tallies\": {\"t\": \"1/2\"}}\n");
}

TEST_F(Questions, ASumThatLooksLikeACountGetsANote) {
  const Reply reply = muster("odds '20d6>=4'");
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(reply.out, HasSubstr("100%"));
  EXPECT_THAT(reply.err, HasSubstr("count(20, d6 >= 4)"));
  EXPECT_EQ(muster("odds '[2d6 >= 5, 3d6 <= 4, 10d6 >= 30]'").err, "");
}

TEST(OddsTables, ShowTheKitsOwnLabels) {
  const Scratch folder;
  folder.write("kit.toml", R"([odds.fair]
of = 'if d6 >= skill { "hit" } else { "miss" }'
rows = "skill in 2..4"
row_label = "{{ skill }}+"
column_label = "a {{ outcome }}"
)");
  EXPECT_THAT(ask(folder, "odds --table fair").out, HasSubstr("a hit  a miss\n   2+  83.3%"));
}

TEST_F(Questions, CsvTextCannotActAsAFormula) {
  EXPECT_EQ(muster(R"(odds --csv 'pick(["=1+1", -2])')").out,
            "value,p,decimal,at_least\n-2,1/2,0.5,1\n'=1+1,1/2,0.5,0.5\n");
}

TEST_F(Questions, StepsMayStartWithAMinus) {
  EXPECT_THAT(muster("odds -d6 --json").out, HasSubstr(R"("mean": "-7/2")"));
}

TEST_F(Questions, TheChartFoldsFarTailsAndMentionsExplosions) {
  EXPECT_THAT(muster("odds 100d6").out, HasSubstr("100 to 286"));
  EXPECT_THAT(muster("odds 'd6!'").out, HasSubstr("at most 9 times"));
  EXPECT_THAT(muster("odds 'd6!' --json").out, Not(HasSubstr("at most")));
}

TEST_F(Questions, ControlCharactersNeverReachTheTerminal) {
  EXPECT_THAT(muster("odds '\"a\033[2Jb\"'").out, Not(HasSubstr("\033")));
  EXPECT_THAT(muster("roll 'x = \"a\033[2Jb\"; x'").out, Not(HasSubstr("\033")));
}

TEST_F(Questions, AFaultGoesToStandardErrorAlone) {
  const Reply reply = muster("odds --json '6 / (d6 - 1)'");
  EXPECT_EQ(reply.status, 1);
  EXPECT_EQ(reply.out, "");
  EXPECT_THAT(reply.err, HasSubstr("steps:1:1: error: this divides by zero"));
}

TEST_F(Questions, AnOddsTableInEachForm) {
  EXPECT_THAT(muster("odds --kit game.toml --table hits").out, HasSubstr("   2  100%  75.0%  25.0%\n"));
  EXPECT_THAT(muster("odds --kit game.toml --table hits --json").out, HasSubstr(R"(["1", "3/4", "1/4"])"));
  EXPECT_EQ(muster("odds --kit game.toml --table hits --csv").out, "dice,0,1,2\n1,1,0.5,0\n2,1,0.75,0.25\n");
  EXPECT_THAT(muster("odds --kit game.toml --table hist").err, HasSubstr("'hits'"));
}

TEST_F(Questions, ARollShowsEachCallDieAndRow) {
  EXPECT_EQ(muster("roll --kit game.toml 'test(2)' --dice 3").out,
            "test(bonus: 2) → \"holds\"\n  d6: 3\n  morale: row 4+ (for 5) → \"holds\"\nResult: holds\n");
  EXPECT_EQ(muster("roll d6 --dice 3,4").status, 1);
  EXPECT_EQ(muster("roll 2d6 --dice 3").status, 1);
}

TEST_F(Questions, TheSeedThatIsShownRepeatsTheRolls) {
  const std::string first = muster("roll 10d20 -n 3").out;
  const std::string seed(trim(first.substr(first.rfind(' '))));
  EXPECT_EQ(muster("roll 10d20 -n 3 --seed " + seed).out, first);
  EXPECT_THAT(muster("roll d256 --seed 0 --json").out,
              HasSubstr("{\"seed\": 0, \"rolls\": [\n  {\"value\": 176,"));
  EXPECT_THAT(muster("roll d6 -n 99999999999").err, HasSubstr("[limit]"));
}

TEST_F(Questions, DiffListsTheLargestChangeFirst) {
  const Reply reply = muster("diff game.toml --set need=5");
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(reply.out,
              testing::ContainsRegex(
                  "A four.*true +false.*dice 2, at least 1 +75.0% +55.6% +-19.4 points.*odds.march"));
  EXPECT_THAT(muster("diff game.toml --set need=7 --json").out,
              HasSubstr(R"("where": "dice 2, at least 1", "before": "3/4", "after": "0")"));
  EXPECT_EQ(muster("diff game.toml --set need=4").out, "No odds table or example changes.\n");
}

}  // namespace
}  // namespace muster::test

// Estimates, totals of rolls and `muster solve`, as a user meets them.
#include <gmock/gmock.h>

#include "questions/ask.h"

namespace muster::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Balance : public testing::Test {
 protected:
  Balance() {
    folder_.write("kit.toml", R"toml(
[constants]
need = 4

[procedures.fire]
inputs = ["men"]
steps = "tally shots += men; count(men, d6 >= need)"

[odds.sampled]
of = "fire(men) > 2"
rows = "men in [2, 30]"
estimate = true
runs = 400

[odds.endless]
of = "n = 0; while d6 < 6 { n += 1 }; n"
show = "mean"
)toml");
  }

  Reply muster(const std::string& arguments) { return ask(folder_, arguments); }

 private:
  Scratch folder_;
};

TEST_F(Balance, ATableThatIsEstimatedSaysSoAndIsNeverSure) {
  EXPECT_THAT(muster("odds --table sampled").out,
              HasSubstr("  2     <1%\n 30    >99%\n\nEstimated from 400 runs, with seed 1.\n"));
  const std::string json = muster("odds --table sampled --json --estimate --runs 500").out;
  EXPECT_THAT(json, HasSubstr(R"("estimated": true, "runs": 500)"));
  EXPECT_THAT(json, Not(HasSubstr("cells")));
}

TEST_F(Balance, ARefusalOffersAnEstimateAndNeverMakesOne) {
  const Reply table = muster("odds --table endless");
  EXPECT_EQ(table.out, "");
  EXPECT_THAT(table.err, HasSubstr("`estimate = true`"));
  EXPECT_THAT(muster("odds --table endless --estimate").out, ContainsRegex("≈(4\\.9|5\\.[01]|5)\n"));
  const Reply steps = muster("odds '500d100kh250'");
  EXPECT_EQ(steps.status, 1);
  EXPECT_THAT(steps.err, HasSubstr("--estimate"));
  EXPECT_THAT(muster("odds '10001d6'").err, Not(HasSubstr("--estimate")));
  EXPECT_EQ(muster("odds d6 --runs 500").status, 2);
  EXPECT_EQ(muster("odds d6 --estimate --runs 5").status, 2);
}

TEST_F(Balance, ASummaryCountsTheRollsOfItsSeed) {
  const std::string rolls = muster("roll 'fire(2)' -n 300 --seed 5").out;
  const std::string summary = muster("roll 'fire(2)' -n 300 --seed 5 --summary --json").out;
  for (const int hits : {0, 1, 2}) {
    const std::string line = fmt::format("Result: {}\n", hits);
    const size_t count = (rolls.size() - replace_all(rolls, line, "").size()) / line.size();
    EXPECT_THAT(summary, HasSubstr(fmt::format(R"({{"value": {}, "count": {},)", hits, count)));
  }
  EXPECT_THAT(muster("roll 'fire(1)' -n 2 --dice 6,1 --summary").out, HasSubstr("2 in all, 1 a roll"));
}

TEST_F(Balance, SolveGivesTheBestAndAllThatItTried) {
  EXPECT_EQ(muster("solve 'd4 >= skill' --for 'skill in 2..3' --target 60% --json").out,
            R"({"name": "skill", "show": "chance", "target": 0.6,
 "best": {"value": 3, "figure": 0.5, "exact": "1/2"},
 "tried": [
  {"value": 2, "figure": 0.75, "exact": "3/4"},
  {"value": 3, "figure": 0.5, "exact": "1/2"}
 ]}
)");
  EXPECT_THAT(muster("solve 'fire(men)' --for 'men in 1..40' --target 6").out,
              HasSubstr("men = 12 comes nearest"));
  EXPECT_THAT(muster("solve 'fire(men)' --for 'men in 1..40' --target 6 --tally shots").out,
              HasSubstr("men = 6 "));
  EXPECT_THAT(muster("solve 'fire(men)' --for 'men in 1..4' --target 6").out,
              HasSubstr("gives less than that"));
  EXPECT_THAT(muster("solve 'fire(men)' --for 'men in [2, 12]' --target 6 --estimate --runs 200").out,
              HasSubstr("men = 12 comes nearest to 6, with ≈"));
}

TEST_F(Balance, SolvingForAConstantChangesItInTheKitsProcedures) {
  EXPECT_THAT(muster("solve 'fire(6)' --for 'need in 2..6' --target 2").out,
              HasSubstr("need = 5 comes nearest to 2, with 2.00."));
  EXPECT_THAT(muster("solve 'need * 2' --for 'need in [1/2, 3/2]' --target 3").out, HasSubstr("need = 3/2 "));
}

TEST_F(Balance, SolveRefusesWhatItWouldMisread) {
  EXPECT_THAT(muster("solve 'fire(6)' --for 'men in 1..4' --target 2").err, HasSubstr("never read 'men'"));
  EXPECT_THAT(muster("solve 'fire(men)' --for 'men in 1..4' --target 50%").err, HasSubstr("true or false"));
  EXPECT_THAT(muster("solve 'fire(men) > 1' --for 'men in 1..4' --target 50").err, HasSubstr("such as 50%"));
  EXPECT_THAT(muster("solve 'fire(men)' --for 'men in 4..1' --target 1").err, HasSubstr("no values"));
  EXPECT_THAT(muster("solve 'fire(men)' --for men --target 1").err, HasSubstr("skill in 2..6"));
  EXPECT_EQ(muster("solve 'fire(men)' --for 'men in 1..4' --target half").status, 2);
}

}  // namespace
}  // namespace muster::test

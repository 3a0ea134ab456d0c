#include "input/csv.h"

#include "input/decode.h"
#include "support/files.h"

namespace muster::input {
namespace {

Csv csv_of(const std::string& text, const std::vector<std::string>& expected = {}) {
  ValueAllowance allowance;
  return parse_csv(decode("t.csv", text), expected, allowance);
}

TEST(Csv, EverySpreadsheetsHabitGivesTheSameTable) {
  for (const char* text :
       {"roll,hit points,note\n+1,1.5,\"a, \"\"b\"\"\nc\"\n010,2\n",
        "Roll; Hit Points ;NOTE\n+1;1,5;\"a, \"\"b\"\"\nc\"\n010;2;\n",
        "sep=\t\nroll\thit points\tnote\n+1\t1,5\t\"a, \"\"b\"\"\nc\"\n010\t2",
        "Wounds,,,,\n,,,,\n,roll,hit points,note,\n,+1,\"1,5\",\"a, \"\"b\"\"\nc\",\n\n,010,2,,\n,,,,\n"}) {
    const Csv csv = csv_of(text);
    ASSERT_EQ(csv.header.size(), 3) << text;
    ASSERT_EQ(csv.rows.size(), 2) << text;
    EXPECT_EQ(column_name(csv.header[1].text()), "hit_points");
    EXPECT_EQ(csv.rows[0][0].text(), "+1");
    EXPECT_EQ(number_in_cell(csv.rows[0][1]), Rational(3, 2));
    EXPECT_EQ(csv.rows[0][2].text(), "a, \"b\"\nc");
    EXPECT_EQ(csv.rows[1][0].text(), "010");
  }
}

TEST(Csv, AnExpectedColumnFindsTheHeaderUnderAWideTitle) {
  EXPECT_EQ(csv_of("Printed:,Monday\nTitle,Text\nA,B\n", {"title"}).header[0].text(), "Title");
}

TEST(Csv, LeavesOutAMarkdownFence) {
  const Csv csv = csv_of("```csv\nroll,result\n1,Hit\n```\n");
  EXPECT_EQ(csv.header[0].text(), "roll");
  EXPECT_EQ(csv.rows.size(), 1);
}

TEST(Csv, ReadsExponentsAndWideDigitsButNotResultCodes) {
  const auto number = [](const char* text) { return number_in_cell(SourceText::standalone("t.csv", text)); };
  EXPECT_EQ(number("1E+02"), Rational(100));
  EXPECT_EQ(number("2,5E-01"), Rational(1, 4));
  EXPECT_EQ(number("－１２．５"), Rational(-25, 2));
  EXPECT_EQ(number("1E2"), std::nullopt);
}

TEST(Csv, NamesAnUnclosedQuote) {
  EXPECT_EQ(test::code_and_place(test::error_of([] { csv_of("a,b\n1,\"two\n3,4\n"); })), "syntax 2:3");
}

TEST(Csv, NamesDatesAndAmbiguousCommas) {
  const auto cell = [](const char* text) { return SourceText::standalone("t.csv", text); };
  for (const char* date : {"03-Jan", "Jan-03", "01/03/2026", "2026-01-03", "3. Mrz", "01.03.26"}) {
    EXPECT_NE(test::error_of([&] { reject_spreadsheet_damage(cell(date)); }).message.find("date"),
              std::string::npos);
  }
  for (const char* fine : {"1-3", "3/2/1", "May", "1 1/2", "1,3,5"})
    EXPECT_NO_THROW(reject_spreadsheet_damage(cell(fine)));
  EXPECT_EQ(test::error_of([&] { number_in_cell(cell("1,000")); }).hint.text, "write 1000 or 1.000");
  EXPECT_EQ(number_in_cell(cell("0,125")), Rational(1, 8));
}

}  // namespace
}  // namespace muster::input

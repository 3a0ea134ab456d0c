#include <gtest/gtest.h>

#include "base/diagnostic.h"
#include "base/exact.h"
#include "base/length.h"
#include "base/strings.h"
#include "base/utf8.h"

namespace muster {
namespace {

TEST(Exact, ReadsNumbersAsPeopleWriteThem) {
  EXPECT_EQ(parse_rational("0.1"), Rational(1, 10));
  EXPECT_EQ(parse_rational("010"), Rational(10));
  EXPECT_EQ(parse_rational("−1½"), Rational(-3, 2));
  EXPECT_EQ(parse_rational("1 1/2"), Rational(3, 2));
  EXPECT_EQ(parse_rational("78.3%"), Rational(783, 1000));
  for (const char* text : {"", "-", "1/0", "1-3", "4+", "1.", "1e9999"})
    EXPECT_FALSE(parse_rational(text)) << text;
}

TEST(Exact, OnlyCertaintyPrintsAsCertain) {
  EXPECT_EQ(percent_text(0), "0%");
  EXPECT_EQ(percent_text(Rational(1, 1000)), "<1%");
  EXPECT_EQ(percent_text(Rational(999, 1000)), ">99%");
  EXPECT_EQ(percent_text(Rational(999, 1000), 1), "99.9%");
  EXPECT_EQ(percent_text(1), "100%");
}

TEST(Exact, TypesetsRealSigns) {
  EXPECT_EQ(typeset_number(Rational(-3, 2)), "−1½");
  EXPECT_EQ(typeset_number(Rational(9, 5)), "1.8");
  EXPECT_EQ(decimal_text(Rational(-1, 8), 2), "-0.13");
}

TEST(Length, NeedsAUnit) {
  EXPECT_EQ(parse_length("1/8 in"), 9_pt);
  EXPECT_DOUBLE_EQ(parse_length("2.54cm")->in(), 1);
  EXPECT_FALSE(parse_length("12"));
}

TEST(Strings, SuggestsOnlyNearNames) {
  EXPECT_EQ(did_you_mean("titel", {"note", "title"}).text, "did you mean 'title'?");
  EXPECT_EQ(did_you_mean("banana", {"note", "title"}).text, "");
}

TEST(Utf8, KeepsControlCharactersOffTheTerminal) { EXPECT_EQ(printable("é\033[2J\xFF"), "é\uFFFD[2J\uFFFD"); }

TEST(Diagnostic, PointsAtTheFaultInCharacters) {
  const SourceText text = SourceText::standalone("kit.toml", "a = 1\né = oops\n");
  EXPECT_EQ(render({Code::syntax, text.slice(6, 15).span(5, 9), "bad", "mend it"}),
            "kit.toml:2:5: error: bad [syntax]\n"
            "    2 | é = oops\n"
            "      |     ^^^^\n"
            "      hint: mend it\n");
}

TEST(Findings, SuggestAnEditOfJustTheMisspeltText) {
  const SourceText text = SourceText::standalone("kit.toml", "side = \"Bleu\"\n");
  const auto edit =
      suggested_edit({Code::unknown_name, text.span(7, 13), "", did_you_mean("bleu", {"blue"})});
  ASSERT_TRUE(edit);
  EXPECT_EQ(edit->span, text.span(8, 12));
  EXPECT_EQ(edit->text, "blue");
  EXPECT_FALSE(suggested_edit({Code::unknown_name, text.span(0, 4), "", did_you_mean("rde", {"red"})}));
}

}  // namespace
}  // namespace muster

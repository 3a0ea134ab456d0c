#include "lang/key.h"

#include <gmock/gmock.h>

#include "lang/lookup.h"
#include "lang/names.h"
#include "support/files.h"

namespace muster::lang {
namespace {

Key key(const std::string& text, std::string_view roll = {}, bool last = false) {
  return parse_key(SourceText::standalone("key", text), roll, last);
}

// The whole numbers from -4 to 12 that the key matches.
std::string covered(const Key& read) {
  std::string numbers;
  for (int number = -4; number <= 12; ++number) {
    if (read.matches(Value::integer(number)))
      numbers += (numbers.empty() ? "" : " ") + std::to_string(number);
  }
  return numbers;
}

TEST(Key, EveryFormOfNumbers) {
  const std::vector<std::pair<std::string, std::string>> cases = {{"7", "7"},
                                                                  {"+1", "1"},
                                                                  {"01-03", "1 2 3"},
                                                                  {"1–3", "1 2 3"},
                                                                  {"1 to 3", "1 2 3"},
                                                                  {"-3 to -1", "-3 -2 -1"},
                                                                  {"−3–−2", "-3 -2"},
                                                                  {"11+", "11 12"},
                                                                  {"11 or more", "11 12"},
                                                                  {"-3 or less", "-4 -3"},
                                                                  {"<=-3", "-4 -3"},
                                                                  {">10", "11 12"},
                                                                  {"1,3, 5-6", "1 3 5 6"},
                                                                  {"4:2", "2"}};
  for (const auto& [text, numbers] : cases) {
    EXPECT_EQ(covered(key(text)), numbers) << text;
    EXPECT_EQ(key(text).text, text);
  }
  EXPECT_TRUE(key("3:2").matches(Value::number(Rational(3, 2))));
}

TEST(Key, AnythingElseIsText) {
  for (const char* text : {"open", "1st line", "2e3", "1, or more", "hand-to-hand"}) {
    EXPECT_TRUE(key(text).is_text()) << text;
    EXPECT_TRUE(key(text).matches(Value::text(text))) << text;
  }
}

TEST(Key, ANoughtWrittenLastIsTheTopFace) {
  EXPECT_EQ(covered(key("9-0", "d10")), "9 10");
  EXPECT_EQ(covered(key("0", "1D10", true)), "10");
  EXPECT_EQ(covered(key("0", "d10")), "0");
  EXPECT_EQ(covered(key("0", "d6", true)), "0");
  EXPECT_TRUE(key("68-00", "d100").matches(Value::integer(100)));
}

TEST(Key, ABackwardRangeSuggestsTheRatio) {
  EXPECT_THAT(test::error_of([] { key("3-1"); }).hint.text, testing::HasSubstr("\"3:1\""));
}

TEST(KeyIndex, ClampsAndReadsBetweenKeys) {
  Table table{.rows = {{key("20")}, {key("10")}}};
  const auto rows_for = [&] {
    std::string rows;
    for (const int number : {5, 10, 15, 25}) {
      const std::optional<size_t> row = KeyIndex(table, Along::rows).find(Value::integer(number));
      rows += row ? std::to_string(*row) : "-";
    }
    return rows;
  };
  EXPECT_EQ(rows_for(), "-1--");
  table.between = Between::down;
  EXPECT_EQ(rows_for(), "-11-");
  table.between = Between::up;
  table.clamp = true;
  EXPECT_EQ(rows_for(), "1100");
}

TEST(Names, DiceAndKeywordsAreNotIds) {
  for (const char* id : {"d6", "D20kh1", "while", "3rd", "_x", "a-b", ""}) EXPECT_TRUE(id_problem(id)) << id;
  for (const char* id : {"d", "d6_table", "deck", "max", "Hit2"}) EXPECT_FALSE(id_problem(id)) << id;
}

}  // namespace
}  // namespace muster::lang

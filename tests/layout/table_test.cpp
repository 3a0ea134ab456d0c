#include "layout/samples.h"

namespace muster::test {
namespace {

using namespace doc;

TEST(Tables, RepeatTheirHeaderOnEveryPage) {
  const page::Volume volume = print(flowing({numbered_table(120, 3)}));
  ASSERT_EQ(volume.pages.size(), 3U);
  for (const page::Page& page : volume.pages) EXPECT_LT(words_at(page, "h2").box.y, 40_mm);
  expect_clean(volume, 7.5_mm);
}

TEST(Tables, LongTextWrapsBeforeShortEntriesDo) {
  const Table table{.columns = {{}, {}, {Align::right}},
                    .rows = {{{"01 to 33"}, {prose}, {"5%"}}, {{"34 or more"}, {"Holds"}, {"100%"}}}};
  const page::Page page = print(flowing({table}, 2)).pages.at(0);
  EXPECT_TRUE(find_words(page, "34 or more"));
  EXPECT_NEAR(words_at(page, "5%").box.right().pt(), words_at(page, "100%").box.right().pt(), 0.01);
}

TEST(Tables, AWideOneSpansTheColumnsWithItsHeading) {
  const page::Volume volume =
      print(flowing({Paragraph{prose}, Heading{.text = "Wide", .level = 2, .aside = "d6"},
                     numbered_table(3, 16), Paragraph{"After"}},
                    2));
  const page::Page& page = volume.pages.at(0);
  EXPECT_GT(words_at(page, "r0c15").box.x, 180_mm);
  EXPECT_GT(words_at(page, "d6").box.x, 180_mm);
  EXPECT_GT(words_at(page, "After").box.y, words_at(page, "r2c0").box.y);
}

TEST(Tables, OneWiderThanThePageComesInPartsAtEightPoints) {
  const page::Volume volume = print(flowing({numbered_table(2, 70)}));
  std::map<std::string, int> seen;
  for (const Words& words : words_on(volume.pages.at(0).items)) {
    if (!words.text.starts_with("r1c")) continue;
    ++seen[words.text];
    EXPECT_GE(words.size, 8_pt);
  }
  EXPECT_EQ(seen.size(), 70U);
  EXPECT_GE(seen["r1c0"], 3);
  expect_clean(volume, 7.5_mm);
}

TEST(Tables, ASpanningCellIsCentredOverItsColumns) {
  Table table = numbered_table(1, 3);
  table.columns.assign(3, {Align::centre});
  table.header.insert(table.header.begin(), {{}, {.text = "Range", .columns = 2}});
  const page::Page page = print(flowing({table})).pages.at(0);
  const auto middle = [&](const char* text) { return words_at(page, text).box.centre().x.pt(); };
  EXPECT_NEAR(middle("Range"), (middle("h1") + middle("h2")) / 2, 0.5);
}

TEST(Tables, TextOnADarkFillIsWhite) {
  const page::Page page = print(flowing({Table{.rows = {{{.text = "R", .fill = page::rgb(0x802020)},
                                                         {.text = "Q", .fill = page::rgb(0xEEDDAA)}}}}}))
                              .pages.at(0);
  EXPECT_EQ(words_at(page, "R").run->colour, page::white);
  EXPECT_NE(words_at(page, "Q").run->colour, page::white);
}

}  // namespace
}  // namespace muster::test

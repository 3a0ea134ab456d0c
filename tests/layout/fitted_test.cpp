#include "layout/samples.h"

namespace muster::test {
namespace {

using namespace doc;

Document reference(int blocks, Fitted fitted = {}) {
  for (int n = 0; n < blocks; ++n) {
    fitted.blocks.push_back({Heading{.text = "Block " + std::to_string(n), .level = 2},
                             numbered_table(3 + n % 4, 4), Paragraph{"End " + std::to_string(n)}});
  }
  return {.name = "Reference", .title = "Title", .body = std::move(fitted)};
}

TEST(QuickReference, FillsItsPageWithFewBlocksOrMany) {
  for (const int blocks : {4, 7, 11, 16, 20}) {
    SCOPED_TRACE(blocks);
    const page::Volume volume = print(reference(blocks));
    ASSERT_EQ(volume.pages.size(), 1U);
    expect_clean(volume, 7.5_mm);
    Length lowest;
    for (const Words& words : words_on(volume.pages[0].items)) lowest = std::max(lowest, words.box.bottom());
    EXPECT_GT(lowest, 260_mm);
    EXPECT_GE(words_at(volume.pages[0], "r0c0").size, 8_pt);
    for (int n = 0; n < blocks; ++n) {
      const Rect start = words_at(volume.pages[0], "Block " + std::to_string(n)).box;
      EXPECT_EQ(start.x, words_at(volume.pages[0], "End " + std::to_string(n)).box.x);
    }
  }
}

TEST(QuickReference, UsesItsSecondSideOnlyWhenItMust) {
  EXPECT_EQ(print(reference(6, {.sides = 2})).pages.size(), 1U);
  const page::Volume volume = print(reference(10, {.sides = 2, .half_size = true}));
  ASSERT_EQ(volume.pages.size(), 2U);
  EXPECT_NEAR(volume.pages[0].size.width.mm(), 148.5, 0.01);
  expect_clean(volume, 6_mm);
}

TEST(QuickReference, NeverGrowsItsTextPastWhatANarrowColumnHolds) {
  const page::Page page = print(reference(2, {.half_size = true, .columns = 2})).pages.at(0);
  EXPECT_LE(words_at(page, "End 0").size, 10.5_pt);
}

TEST(QuickReference, OverflowsRatherThanGoTooSmall) {
  EXPECT_EQ(only_finding(reference(60)).code, Code::overflow);
}

}  // namespace
}  // namespace muster::test

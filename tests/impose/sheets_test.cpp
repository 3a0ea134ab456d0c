#include "support/printing.h"

namespace muster::test {
namespace {

TEST(Booklet, FoldsIntoReadingOrder) {
  doc::Flow flow{.booklet = true};
  for (int n = 1; n <= 7; ++n)
    flow.content.insert(flow.content.end(), {doc::Paragraph{"p" + std::to_string(n)}, doc::PageBreak{}});
  const page::Volume volume = print({.body = flow});
  EXPECT_EQ(volume.leaves.size(), 7U);
  std::vector<std::string> sides;
  for (const page::Page& side : volume.pages) {
    std::string& order = sides.emplace_back("--");
    for (const Words& words : words_on(side.items)) {
      if (words.text.starts_with("p")) order[words.box.x > side.size.width / 2 ? 1 : 0] = words.text[1];
    }
    EXPECT_NEAR(side.size.width.mm(), 297, 0.001);
  }
  EXPECT_THAT(sides, testing::ElementsAre("-1", "27", "63", "45"));
  EXPECT_LT(words_at(volume.pages[1], "2").box.x, 15_mm) << "page numbers are at the outer edges";
  EXPECT_GT(words_at(volume.pages[1], "7").box.x, 280_mm);
}

// The middles of a tile's crosses, on its sheet.
std::vector<Point> crosses_on(const page::Page& tile) {
  const auto& window = std::get<page::Group>(tile.items[0]);
  const std::vector<Point>& ends = std::get<page::Shape>(window.items->back()).path.points();
  std::vector<Point> middles;
  for (size_t n = 0; n < ends.size(); n += 4)
    middles.push_back(window.transform.apply((ends[n] + ends[n + 1]) * 0.5));
  return middles;
}

TEST(Tiles, MeasureTrueAcrossASeam) {
  const auto post = [](const char* name, Length x) {
    return doc::Lettering{.text = name, .place = {{x, 100_mm}, doc::Align::left}};
  };
  const auto map = std::make_shared<const doc::Drawing>(
      doc::Drawing{{350_mm, 260_mm}, {post("West", 20_mm), post("East", 320_mm)}});
  const page::Volume volume = print({.title = "Map", .body = doc::Tiled{map}});
  ASSERT_EQ(volume.pages.size(), 3U);
  EXPECT_THAT(page::plain_text(volume.pages[0]), testing::HasSubstr("A1 B1"));
  const page::Page &left = volume.pages[1], &right = volume.pages[2];
  EXPECT_FALSE(find_words(left, "East"));
  ASSERT_EQ(crosses_on(left).size(), 2U);
  for (size_t n = 0; n < 2; ++n) {
    const Point laid_at = crosses_on(left)[n] - crosses_on(right)[n];
    const Point apart = words_at(right, "East").box.origin() + laid_at - words_at(left, "West").box.origin();
    EXPECT_NEAR(apart.x.mm(), 300, 0.001);
    EXPECT_NEAR(apart.y.mm(), 0, 0.001);
  }
  expect_clean(volume, 5.5_mm);
}

TEST(Tiles, HaveALimit) {
  const auto map = std::make_shared<const doc::Drawing>(doc::Drawing{{1e9_mm, 1e9_mm}});
  EXPECT_EQ(only_finding({.body = doc::Tiled{map}}).code, Code::limit);
}

}  // namespace
}  // namespace muster::test

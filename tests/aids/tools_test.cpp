#include <cmath>

#include "support/kits.h"

namespace muster::test {
namespace {

Length distance_between(Point a, Point b) { return 1_pt * std::hypot((a.x - b.x).pt(), (a.y - b.y).pt()); }

// The bounds of the largest shape.
Rect outline_on(const page::Page& page) {
  Rect largest;
  page::for_each_item(page.items, [&](const page::Item& item, const page::Transform& transform) {
    const auto* shape = std::get_if<page::Shape>(&item);
    const Rect box = shape ? transform.apply(shape->path.bounds()) : Rect();
    if (box.width.pt() * box.height.pt() > largest.width.pt() * largest.height.pt()) largest = box;
  });
  return largest;
}

TEST(Rulers, MeasureTrueInInchesAndCentimetres) {
  for (const auto& [units, unit] : {std::pair("inches", 1_in), {"cm", 10_mm}}) {
    const PrintedKit kit(std::string("kit.units = '") + units +
                         "'\ntools.stick = { type = 'ruler', length = 7 }");
    const auto mark = [&](const char* number) {
      return words_at(kit.first_page("public/tools"), number).box.centre();
    };
    EXPECT_NEAR(distance_between(mark("1"), mark("6")).mm(), unit.mm() * 5, 0.1);
  }
}

TEST(Rulers, ComeInAsFewLengthsAsWillDo) {
  const PrintedKit kit("kit.units = 'cm'\ntools.stick = { type = 'ruler', length = 45 }");
  EXPECT_EQ(std::ranges::count(words_on(kit.first_page("public/tools").items), "Glue", &Words::text), 1);
}

TEST(RadiusTemplates, AreTrueToSizeWithTheirWordsInsideTheRim) {
  const PrintedKit kit(
      "tools.blast = { type = 'radius', bands = [{ to = 2.5 }, { to = 3, title = 'Everyone in this ring must "
      "test at once' }] }");
  const Rect circle = outline_on(kit.first_page("public/tools"));
  EXPECT_NEAR(circle.width.mm(), 152.4, 0.1);
  EXPECT_THAT(kit.text("public/tools"), testing::HasSubstr("must test"));
  for (const Words& words : words_on(kit.first_page("public/tools").items)) {
    if (!words.box.overlaps(circle)) continue;
    EXPECT_LT(distance_between(words.box.origin(), circle.centre()), 3_in) << words.text;
    EXPECT_LT(distance_between({words.box.right(), words.box.y}, circle.centre()), 3_in) << words.text;
  }
}

TEST(Mats, TakeAWholeSheetOnlyForManySpaces) {
  const auto sheets = [](const std::string& spaces) {
    return PrintedKit("tools.camp = { type = 'mat', copies = 2, spaces = " + spaces + " }")
        .volumes()
        .at("public/tools")
        .pages.size();
  };
  EXPECT_EQ(sheets("['A', 'B', 'C', 'D']"), 1U);
  EXPECT_EQ(sheets("['A', 'B', 'C', 'D', 'E']"), 2U);
}

TEST(MarkerTracks, HaveLargeNumbersAndWholeWords) {
  const PrintedKit kit(R"(
    tracks.turn = { per = "game", from = 11, to = 15 }
    tracks.time = { per = "game", values = ["Dawn", "Afternoon"] }
  )");
  EXPECT_GT(words_at(kit.first_page("public/tracks"), "12").size, 24_pt);
  EXPECT_LT(words_at(kit.first_page("public/tracks"), "Afternoon").box.width, 20_mm);
}

}  // namespace
}  // namespace muster::test

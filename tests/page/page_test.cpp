#include "page/page.h"

#include <gtest/gtest.h>

#include <cmath>

namespace muster::page {
namespace {

GlyphRun run_at(std::string text, Length x, Length y, bool hyphenated = false) {
  return {.size = 10_pt, .origin = {x, y}, .width = 20_pt, .text = std::move(text), .hyphenated = hyphenated};
}

TEST(Colour, ReadsHexAndWords) {
  EXPECT_EQ(parse_colour("#8C2a24"), rgb(0x8C2A24));
  EXPECT_EQ(parse_colour(" #f80 "), rgb(0xFF8800));
  EXPECT_EQ(parse_colour("White"), white);
  for (const char* bad : {"", "#", "#12345", "#12345g", "#-12345", "8c2a24", "reddish"})
    EXPECT_FALSE(parse_colour(bad)) << bad;
}

TEST(Colour, LetteringContrastsWithItsGround) {
  EXPECT_EQ(legible_on(*parse_colour("navy"), black), white);
  EXPECT_EQ(legible_on(*parse_colour("yellow"), black), black);
  EXPECT_EQ(mix(black, white, 2), white);
}

TEST(Transform, TurnsClockwiseAndCanBeUndone) {
  EXPECT_EQ(Transform::turn(90, {1_pt, 1_pt}).apply(Point{3_pt, 1_pt}), (Point{1_pt, 3_pt}));
  const Transform there =
      Transform::turn(31).then(Transform::scale(2.5)).then(Transform::move({7_pt, -4_pt}));
  const Point back = there.then(there.inverse()).apply(Point{5_pt, 9_pt});
  EXPECT_NEAR(back.x.pt(), 5, 1e-9);
  EXPECT_NEAR(back.y.pt(), 9, 1e-9);
}

TEST(Path, ACircleIsRound) {
  const std::vector<Point> points = Path::circle({}, 100_pt).points();
  for (size_t n = 0; n + 3 < points.size(); n += 3) {
    const Point middle = (points[n] + points[n + 1] * 3 + points[n + 2] * 3 + points[n + 3]) * 0.125;
    EXPECT_NEAR(std::hypot(middle.x.pt(), middle.y.pt()), 100, 0.01);
  }
}

TEST(Path, KeepsOnlyTheOutlinesNearAView) {
  Path path = Path::circle({}, 1_pt);
  path.append(Path::line({50_pt, -9_pt}, {50_pt, 9_pt})).append(Path::rectangle({90_pt, 0_pt, 5_pt, 5_pt}));
  EXPECT_EQ(path.near({40_pt, 0_pt, 20_pt, 1_pt}).bounds(), (Rect{50_pt, -9_pt, 0_pt, 18_pt}));
  EXPECT_EQ(path.near({-5_pt, -5_pt, 200_pt, 20_pt}).verbs(), path.verbs());
}

TEST(Path, TakesShortCutsOnlyOutsideAView) {
  std::vector<Point> ring;
  for (int degrees = 0; degrees < 360; ++degrees)
    ring.push_back(Transform::turn(degrees).apply(Point{100_pt, 0_pt}));
  const Rect view{-10_pt, 90_pt, 20_pt, 20_pt};
  const std::vector<Point> kept = Path::polygon(ring).cut_short(view).points();
  EXPECT_LT(kept.size(), 20U);
  for (const Point point : ring) {
    if (view.contains({point.x, point.y})) {
      EXPECT_EQ(std::ranges::count(kept, point), 1);
    }
  }
  // It still goes right round a view that it held.
  EXPECT_TRUE(Path::polygon(ring)
                  .cut_short({-9_pt, -9_pt, 18_pt, 18_pt})
                  .bounds()
                  .contains({-9_pt, -9_pt, 18_pt, 18_pt}));
}

TEST(PlainText, MendsWordsThatStylesAndLinesDivide) {
  const Page page{.items = {run_at("the am", 0_pt, 0_pt), run_at("bush at Mod-", 20_pt, 0_pt, true),
                            run_at("der", 0_pt, 12_pt), run_at("River", 0_pt, 24_pt)}};
  EXPECT_EQ(plain_text(page), "the ambush at Modder River");
}

}  // namespace
}  // namespace muster::page

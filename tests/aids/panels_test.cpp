#include "support/kits.h"

namespace muster::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The outlines of the panels, in the order written.
std::vector<Rect> panel_boxes(const page::Page& page) {
  std::vector<Rect> boxes;
  page::for_each_item(page.items, [&](const page::Item& item, const page::Transform& placing) {
    const auto* shape = std::get_if<page::Shape>(&item);
    if (shape != nullptr && shape->stroke && shape->stroke->width == 0.6_pt &&
        shape->path.bounds().height > 10_mm)
      boxes.push_back(placing.apply(shape->path.bounds()));
  });
  return boxes;
}

TEST(Panels, TakeTheirWidthsAndEndLevel) {
  const PrintedKit kit(R"([references.card]
blocks = [{ title = "A", width = 1, text = "a" }, { title = "B", width = "1/3", text = "b" },
          { title = "C", width = "2/3", text = "1. c\n2. c\n3. c" }])");
  const std::vector<Rect> boxes = panel_boxes(kit.first_page("public/reference-card"));
  ASSERT_EQ(boxes.size(), 3U);
  EXPECT_NEAR(boxes[0].width.mm(), 184, 0.3);
  EXPECT_NEAR(boxes[2].width / boxes[1].width, 2, 0.06);
  EXPECT_NEAR(boxes[1].y.mm(), boxes[2].y.mm(), 0.01);
  EXPECT_NEAR(boxes[1].bottom().mm(), boxes[2].bottom().mm(), 0.01);
  EXPECT_NEAR(boxes[2].right().mm(), boxes[0].right().mm(), 0.01);
}

TEST(Panels, CiteTheRuleThatShowsTheSameThing) {
  const PrintedKit kit(R"([tables.fate]
roll = "d2"
rows = [[1, "a"], [2, "b"]]
[[rules]]
id = "move"
text = "Go."
[[rules]]
title = "Fire"
text = "## Hits\n{{ show fate }}"
[references.card]
blocks = ["fate", { title = "Moving", rule = "move", text = "Go." }])");
  EXPECT_THAT(kit.lines("public/reference-card"), HasSubstr("FATE|d2 · §2.1"));
  EXPECT_THAT(kit.lines("public/reference-card"), HasSubstr("MOVING|§1"));
}

const std::string pictured = R"([sides.red]
[counters.markers]
pieces = [{ title = "Pinned" }, { title = "Mine", audience = "red" }]
[[rules]]
)";

TEST(Panels, AMarkerIsPicturedBesideItsRule) {
  EXPECT_THAT(PrintedKit(pictured + "text = '{{ piece pinned }} It may not move.'").lines("public/rulebook"),
              HasSubstr("Pinned|It may not move."));
}

TEST(Panels, ASecretMarkerIsNotPictured) {
  EXPECT_THAT(findings_of({{"kit.toml", pictured + "text = '{{ piece mine }} Bang.'"}}),
              ElementsAre(HasSubstr("there is no counter 'mine'")));
}

TEST(Tracks, LongValuesWrapUnderTheirBoxes) {
  const PrintedKit kit(R"([tracks.turn]
per = "game"
to = 4
linked = [{ title = "Arrives", values = ["", "52 Lowland Division (9 units) at 0120", "", ""] }]
[[rules]]
text = "{{ show turn }}")");
  EXPECT_THAT(kit.lines("public/rulebook"), HasSubstr("Turn|1|2|3|4|Arrives|52 Lowland"));
}

}  // namespace
}  // namespace muster::test

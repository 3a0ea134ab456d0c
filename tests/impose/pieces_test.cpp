#include "support/printing.h"

namespace muster::test {
namespace {

using doc::Pieces;

constexpr Size poker{2.5_in, 3.5_in};

// Its name is in its middle.
std::shared_ptr<const doc::Drawing> named_face(const std::string& name, Size size) {
  const Rect box{{}, {}, size.width, size.height};
  return std::make_shared<const doc::Drawing>(
      doc::Drawing{size,
                   {doc::Shape{doc::Path::rectangle(box.inset(-page::shop_bleed)), page::rgb(0xEEEEEE)},
                    doc::Lettering{.text = name, .place = {box.centre()}}}});
}

// Every third piece has no back.
Pieces some_pieces(int count, Size size, Pieces pieces = {}) {
  for (int n = 0; n < count; ++n) {
    const std::string number = std::to_string(n);
    pieces.pieces.push_back(
        {number, named_face("F" + number, size), n % 3 == 2 ? nullptr : named_face("B" + number, size)});
  }
  return pieces;
}

// Where each face is, found by its name.
std::map<std::string, page::Group> faces_on(const page::Page& page) {
  std::map<std::string, page::Group> faces;
  for (const page::Item& item : page.items) {
    const auto* group = std::get_if<page::Group>(&item);
    if (group && words_on(*group->items).size() == 1) faces[words_on(*group->items)[0].text] = *group;
  }
  return faces;
}

void expect_near(Point a, Point b) {
  EXPECT_NEAR(a.x.mm(), b.x.mm(), 0.001);
  EXPECT_NEAR(a.y.mm(), b.y.mm(), 0.001);
}

// Turning a card over sideways puts its back's top right corner behind its front's top left.
void expect_behind(const page::Group& front, const page::Group& back, Size size,
                   const page::Transform& seen_through) {
  const page::Transform behind = back.transform.then(seen_through);
  expect_near(front.transform.apply(Point{}), behind.apply(Point{size.width, {}}));
  expect_near(front.transform.apply(Point{size.width, size.height}), behind.apply(Point{{}, size.height}));
  EXPECT_DOUBLE_EQ(back.transform.xx * back.transform.yy - back.transform.xy * back.transform.yx, 1);
}

void expect_backs_behind_fronts(const page::Volume& volume, Size size, bool long_edge, Point offset,
                                int backs_wanted) {
  int backs_found = 0;
  for (size_t n = 0; n < volume.pages.size(); n += 2) {
    const Size paper = volume.pages[n].size;
    const auto flip = long_edge ? page::Transform{.xx = -1, .shift = {paper.width, {}}}
                                : page::Transform{.yy = -1, .shift = {{}, paper.height}};
    const auto fronts = faces_on(volume.pages[n]);
    for (const auto& [name, back] : faces_on(volume.pages.at(n + 1))) {
      expect_behind(fronts.at("F" + name.substr(1)), back, size,
                    page::Transform::move(offset * -1).then(flip));
      ++backs_found;
    }
  }
  EXPECT_EQ(backs_found, backs_wanted);
}

TEST(Cards, NinePokerCardsFitEitherPaperAtTheirTrueSize) {
  for (const char* paper : {"a4", "letter"}) {
    const page::Volume volume = print({.footer = "Game", .body = some_pieces(10, poker)}, {.paper = paper});
    ASSERT_EQ(volume.pages.size(), 4U);
    const auto faces = faces_on(volume.pages[0]);
    ASSERT_EQ(faces.size(), 9U);
    expect_near(faces.at("F4").transform.shift - faces.at("F0").transform.shift, {63.5_mm, 88.9_mm});
    EXPECT_NEAR(faces.at("F0").clip.bounds().width.mm(), 63.5, 0.001);
    EXPECT_THAT(page::plain_text(volume.pages[0]), testing::HasSubstr("Game · Fronts 1/2"));
    EXPECT_THAT(page::plain_text(volume.pages[1]), testing::HasSubstr("5 cm, 2 in"));
    expect_clean(volume, 2.8_mm);
  }
}

TEST(Cards, EachBackLiesBehindItsFrontOnEitherFlip) {
  const Point offset{1.5_mm, -0.5_mm};
  for (const Size size : {poker, Size{2.75_in, 4.75_in}, Size{3.5_in, 2.5_in}}) {
    for (const auto kind : {Pieces::Kind::cards, Pieces::Kind::counters, Pieces::Kind::tools}) {
      for (const auto backs : {Pieces::Backs::long_edge, Pieces::Backs::short_edge}) {
        const Pieces pieces = some_pieces(12, size, {.kind = kind, .backs = backs, .back_offset = offset});
        expect_backs_behind_fronts(print({.body = pieces}), size, backs == Pieces::Backs::long_edge, offset,
                                   8);
      }
    }
  }
}

TEST(Cards, FoldedBacksMirrorTheirFrontsAcrossTheFold) {
  const page::Volume volume = print({.body = some_pieces(2, poker, {.backs = Pieces::Backs::fold})});
  ASSERT_EQ(volume.pages.size(), 1U);
  const auto faces = faces_on(volume.pages[0]);
  for (const char* n : {"0", "1"}) {
    expect_behind(faces.at(std::string("F") + n), faces.at(std::string("B") + n), poker,
                  {.yy = -1, .shift = {{}, 297_mm}});
  }
}

TEST(Cards, CutMarksPointAtTheCutsFromOutsideTheBleed) {
  const page::Page sheet = print({.body = some_pieces(4, poker, {.bleed = 3_mm})}).pages.at(0);
  const auto marks = std::find_if(sheet.items.begin(), sheet.items.end(), [](const page::Item& item) {
    return std::holds_alternative<page::Shape>(item);
  });
  const std::vector<Point>& ends = std::get<page::Shape>(*marks).path.points();
  for (const auto& [name, face] : faces_on(sheet)) {
    const Rect cut = face.transform.apply(Rect{{}, {}, poker.width, poker.height}),
               bled = face.transform.apply(face.clip.bounds());
    EXPECT_NEAR((cut.x - bled.x).mm(), 3, 0.001);
    int pointing = 0;
    for (const Point& end : ends) {
      EXPECT_FALSE(bled.contains({end.x, end.y}));
      for (const Length gap : {end.x - cut.x, end.x - cut.right(), end.y - cut.y, end.y - cut.bottom()})
        pointing += std::abs(gap.mm()) < 0.001;
    }
    EXPECT_EQ(pointing, 16) << name;
  }
}

// The printer puts backs 4 mm right and 4 mm down. The numbers beside the cross must undo that.
TEST(Cards, TheCalibrationSheetReadsAsTheOffsetToAdd) {
  for (const auto backs : {Pieces::Backs::long_edge, Pieces::Backs::short_edge}) {
    const page::Page front =
        print({.body = some_pieces(1, poker, {.backs = backs, .calibration = true})}).pages.at(0);
    const double sign = backs == Pieces::Backs::long_edge ? 1 : -1;
    const Point cross{105_mm - 4_mm * sign, 148.5_mm + 4_mm * sign};
    int readings = 0;
    for (const Words& words : words_on(front.items)) {
      const Point from_cross = words.box.centre() - cross;
      if (words.size > 7_pt || std::min(std::abs(from_cross.x.mm()), std::abs(from_cross.y.mm())) > 0.5)
        continue;
      EXPECT_EQ(words.text, "−4");
      ++readings;
    }
    EXPECT_EQ(readings, 2);
  }
}

TEST(Tools, OfMixedSizesShareASheetWithoutTouching) {
  Pieces tools{.kind = Pieces::Kind::tools};
  const Size sizes[] = {{250_mm, 25_mm}, {100_mm, 100_mm}, {150_mm, 20_mm},
                        {40_mm, 40_mm},  {40_mm, 90_mm},   {250_mm, 25_mm}};
  for (const Size size : sizes)
    tools.pieces.push_back({.front = named_face("T" + std::to_string(tools.pieces.size()), size)});
  const page::Volume volume = print({.body = tools});
  std::vector<Rect> boxes;
  for (const auto& [name, face] : faces_on(volume.pages.at(0))) {
    const Rect box = page::ink_bounds(face)->inset(0.01_pt);
    for (const Rect& other : boxes) EXPECT_FALSE(box.overlaps(other)) << name;
    boxes.push_back(box);
  }
  EXPECT_GE(boxes.size(), 5U);
  expect_clean(volume, 4_mm);
}

TEST(Tools, ALongRulerComesInLengthsThatOverlapByATab) {
  const page::Volume volume = print({.body = Pieces{.pieces = {{.front = named_face("Ruler", {24_in, 1_in})}},
                                                    .kind = Pieces::Kind::tools}});
  std::vector<Rect> parts;
  for (const page::Item& item : volume.pages.at(0).items) {
    if (const auto* group = std::get_if<page::Group>(&item)) parts.push_back(group->clip.bounds());
  }
  ASSERT_EQ(parts.size(), 3U);
  EXPECT_NEAR(parts[1].x.in(), 8, 0.01);
  EXPECT_NEAR((parts[0].right() - parts[1].x).mm(), 12, 0.3);
  EXPECT_NEAR(parts[2].right().in(), 24, 0.01);
}

TEST(Pieces, HaveLimits) {
  EXPECT_EQ(only_finding({.body = some_pieces(1, {300_mm, 300_mm})}).code, Code::overflow);
  Pieces many = some_pieces(1, poker);
  many.pieces[0].count = 50'001;
  EXPECT_EQ(only_finding({.body = many}).code, Code::limit);
}

}  // namespace
}  // namespace muster::test

#include <fmt/format.h>

#include "art/icon_set.h"
#include "art/icons.h"
#include "art/unit_symbols.h"
#include "support/kits.h"

namespace muster::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::vector<page::Shape> shapes_in(const page::Items& items) {
  std::vector<page::Shape> shapes;
  page::for_each_item(items, [&](const page::Item& item, const page::Transform& placing) {
    if (const auto* shape = std::get_if<page::Shape>(&item)) {
      shapes.push_back(*shape);
      shapes.back().path = shape->path.transformed(placing);
    }
  });
  return shapes;
}

std::vector<Point> points_in(const page::Items& items) {
  std::vector<Point> points;
  for (const page::Shape& shape : shapes_in(items))
    points.insert(points.end(), shape.path.points().begin(), shape.path.points().end());
  return points;
}

// Of the last shape that is filled there.
page::Colour colour_at(const page::Items& items, Point point) {
  page::Colour colour = page::white;
  for (const page::Shape& shape : shapes_in(items)) {
    if (shape.fill && shape.path.bounds().contains({point.x, point.y})) colour = *shape.fill;
  }
  return colour;
}

std::vector<Rect> outlines_in(const page::Path& path) {
  std::vector<Rect> boxes;
  path.outlines_where([&](const Rect& box) { return boxes.push_back(box), true; });
  return boxes;
}

constexpr Rect symbol_box{{}, {}, 150_pt, 100_pt};
std::vector<Point> symbol(std::string_view name) {
  return points_in(art::draw_unit_symbol(name, symbol_box, page::black));
}
std::vector<Point> echelon(std::string_view name) {
  return points_in(art::draw_echelon(name, symbol_box, page::black));
}

std::vector<std::string> findings_with(const std::string& fields) {
  return findings_of({{"kit.toml", "counters.c = { template = 'nato', pieces = [{ " + fields + " }] }"}});
}

std::string hint_with(const std::string& fields) {
  const Diagnostics findings =
      MemoryKit(("counters.c = { template = 'nato', pieces = [{ " + fields + " }] }").c_str())
          .workspace.check();
  return findings.errors().all().at(0).hint.text;
}

TEST(UnitSymbols, HaveOneDrawingForAllTheirNames) {
  for (const auto& [one, other] : {std::pair("mechanised infantry", "Mech. Inf"),
                                   {"mechanized", "panzergrenadier"},
                                   {"armoured reconnaissance", "recon, armored"},
                                   {"airborne", "parachute_infantry"},
                                   {"SP arty", "self-propelled"},
                                   {"anti-tank", "AT"}}) {
    EXPECT_THAT(symbol(one), Not(IsEmpty())) << one;
    EXPECT_EQ(symbol(one), symbol(other)) << one;
  }
  EXPECT_THAT(symbol("infantry of the line"), IsEmpty());
}

TEST(UnitSymbols, ShowEveryModifierOnEveryArmWithinTheFrame) {
  for (const char* arm : {"infantry", "artillery", "armour", "engineer", "air defence", "hq"}) {
    for (const std::string& other : art::unit_symbol_names()) {
      const std::string name = other + " / " + arm;
      const std::vector<Point> points = symbol(name);
      const bool adds_nothing =
          other == "unit" || symbol(other) == symbol(arm) ||
          (std::string(arm) == "armour" && (other == "mechanised" || other == "self propelled"));
      EXPECT_TRUE(adds_nothing || points.size() > symbol(arm).size()) << name;
      EXPECT_TRUE(symbol_box.contains(page::Path::polyline(points).bounds())) << name;
    }
  }
}

TEST(UnitSymbols, LeaveTheNamesOfPicturesAlone) {
  std::vector<std::string> taken;
  for (const std::string& name : art::IconSet(system::machine().own).names()) {
    if (art::icon_aspect(name) > 1) taken.push_back(name);
  }
  EXPECT_THAT(taken, ElementsAre("cavalry", "machine-gun"));
  PrintedKit kit(
      "rules = [{ text = '{{ icon nato:tank }} {{ icon airborne artillery }}' }]\n"
      "counters.c = { template = 'nato', pieces = [{ symbol = 'mortar', echelon = 'II' }] }");
  EXPECT_THAT(kit.text("public/rulebook") + kit.text("public/counters-c"), Not(HasSubstr("game-icons")));
}

TEST(Echelons, AreWordsOrMarks) {
  const std::pair<const char*, const char*> all[] = {
      {"team", "Ø"},           {"squad", "•"},         {"section", "oo"},   {"Platoon", "..."},
      {"battery", "I"},        {"bn", "ii"},           {"regiment", "|||"}, {"brigade", "X"},
      {"division", "xx"},      {"corps", "X X X"},     {"army", "XXXX"},    {"army-group", "XXXXX"},
      {"battlegroup", "[II]"}, {"division (+)", "XX+"}};
  std::vector<std::vector<Point>> seen;
  for (const auto& [word, marks] : all) {
    EXPECT_THAT(echelon(word), Not(IsEmpty())) << word;
    EXPECT_EQ(echelon(word), echelon(marks)) << word;
    EXPECT_EQ(std::ranges::count(seen, echelon(word)), 0) << word;
    seen.push_back(echelon(word));
  }
  for (const char* wrong : {"", "IIII", "XI", "[", "[]", "[[X]]", "+", "0"})
    EXPECT_FALSE(art::is_echelon(wrong)) << wrong;
}

TEST(Nato, AnUnknownNameIsAnErrorWithAHint) {
  EXPECT_THAT(findings_with("symbol = 'zouaves'"),
              ElementsAre("unknown-name 1:57 there is no unit symbol called 'zouaves'"));
  EXPECT_EQ(hint_with("symbol = 'mechansed infantery'"), "did you mean 'mechanised infantry'?");
  EXPECT_THAT(hint_with("symbol = 'infantry division'"), HasSubstr("give it as the echelon"));
  EXPECT_EQ(hint_with("echelon = 'divison'"), "did you mean 'division'?");
  EXPECT_THAT(findings_with("stripe = 'reddish'"), ElementsAre(HasSubstr("'reddish' is not a colour")));
  EXPECT_THAT(findings_with("symbol = 'star'"), IsEmpty());
}

TEST(Nato, HoldsEverythingAtHalfAnInchAndIsPlainlyReducedInGrey) {
  for (const char* colour : {"black", "khaki", "white"}) {
    PrintedKit kit(fmt::format(
        R"(counters.c = {{ template = "nato", size = "1/2 in", pieces = [{{ colour = "{}", title = "Panzer Lehr", symbol = "armour", echelon = "XX", stripe = "#ffdd00", setup = "T12 0120", value = "12-10-14", back = {{ value = "6-5-14" }} }}] }})",
        colour));
    const page::Card& counter = kit.volume("public/counters-c").counters.at(0);
    EXPECT_EQ(page::plain_text(page::Page{.items = *counter.front}), "Panzer Lehr T12 0120 12-10-14");
    for (const auto& run : words_on(*counter.front)) {
      EXPECT_TRUE((Rect{{}, {}, 0.5_in, 0.5_in}.inset(0.5_pt).contains(run.box))) << run.text;
      EXPECT_GE(run.size, run.text.starts_with("12") ? 7.5_pt : 4_pt) << run.text;
    }
    EXPECT_EQ(colour_at(*counter.front, {1_pt, 3_pt}), page::rgb(0xFFDD00));
    const auto contrast = [](const page::Items& face) {
      return page::lightness(colour_at(face, {1_pt, 15_pt})) -
             page::lightness(colour_at(face, {1_pt, 30_pt}));
    };
    EXPECT_EQ(contrast(*counter.front), 0);
    EXPECT_GT(contrast(*counter.back), 0.4);
  }
}

TEST(Nato, GivesWayToAKitsOwn) {
  PrintedKit kit(
      FileMap{{"kit.toml", "counters.c = { template = 'nato', pieces = [{ value = 4, setup = 'T2' }] }"},
              {"layouts/templates/nato.toml", "size = '20 mm'\nparts = [{ text = 'Own {value}' }]"}});
  EXPECT_EQ(page::plain_text(page::Page{.items = *kit.volume("public/counters-c").counters[0].front}),
            "Own 4");
}

TEST(Templates, TakeColoursFromFieldsAndTurnText) {
  PrintedKit kit(FileMap{
      {"kit.toml",
       R"(counters.c = { template = "own", front = { colour = "#eeeeee" }, pieces = [{ title = "Long name", Corps = "navy" }, { title = "B" }] })"},
      {"layouts/templates/own.toml", R"(size = "20 mm"
parts = [{ shape = "rectangle", fill = "{Corps}" }, { text = "{title}", colour = "on-{Corps}", turn = -90, left = 0, width = "5 mm" }])"}});
  const std::vector<page::Card>& counters = kit.volume("public/counters-c").counters;
  EXPECT_EQ(colour_at(*counters[0].front, {9_mm, 9_mm}), page::parse_colour("navy"));
  EXPECT_EQ(colour_at(*counters[1].front, {9_mm, 9_mm}), page::rgb(0xEEEEEE));
  size_t runs = 0;
  page::for_each_item(*counters[0].front, [&](const page::Item& item, const page::Transform& placing) {
    const auto* run = std::get_if<page::GlyphRun>(&item);
    if (run == nullptr) return;
    ++runs;
    EXPECT_EQ(run->colour, page::white);
    EXPECT_NEAR(placing.yx, -1, 1e-9);
    EXPECT_TRUE((Rect{{}, {}, 5_mm, 20_mm}.inset(-0.1_pt).contains(placing.apply(page::bounds_of(*run)))));
  });
  EXPECT_GT(runs, 0U);
}

TEST(Hexagons, CanBePartedByStraightCuts) {
  PrintedKit kit("counters.c = { shape = 'hex', size = '20 mm', pieces = [{ title = 'A', count = 30 }] }");
  EXPECT_NEAR(kit.volume("public/counters-c").counters[0].size.width.mm(), 23.094, 0.001);
  const page::Items& items = kit.first_page("public/counters-c").items;
  const std::vector<Point>& corners = std::get<page::Shape>(items.at(30)).path.points();
  ASSERT_EQ(corners.size(), 180U);
  // In each of the three directions, every corner lies on one of a set of lines that are a hexagon apart.
  for (const Point across : {Point{0_pt, 1_pt}, Point{0.8660254_pt, 0.5_pt}, Point{0.8660254_pt, -0.5_pt}}) {
    for (size_t n = 0; n < corners.size(); n += 6) {
      const Point from_first = (corners[n] + corners[n + 3] - corners[0] - corners[3]) * 0.5;
      EXPECT_NEAR(std::remainder(dot(from_first, across), (20_mm).pt()), 0, 0.01);
    }
  }
}

TEST(Sheets, ForADieHaveOnePitchAndAFileOfCutLines) {
  const auto kit_of = [](int count) {
    return fmt::format(
        "counters.c = {{ cut = 'die', size = '15 mm', pieces = [{{ title = 'A', count = {} }}] }}", count);
  };
  const PrintedKit few(kit_of(3)), many(kit_of(200));
  const page::Volume& volume = many.volume("public/counters-c");
  ASSERT_EQ(volume.cut_lines->pages.size(), 2U);
  const auto cuts_on = [](const page::Page& page) {
    return outlines_in(std::get<page::Shape>(page.items.at(0)).path);
  };
  const std::vector<Rect> cuts = cuts_on(volume.cut_lines->pages[0]);
  EXPECT_EQ(cuts_on(volume.cut_lines->pages[1])[0], cuts[0]);
  EXPECT_EQ(cuts_on(few.volume("public/counters-c").cut_lines->pages[0])[2], cuts[2]);
  for (size_t n = 0; n < cuts.size(); ++n) {
    EXPECT_EQ(std::get<page::Group>(volume.pages[0].items[n]).transform.apply(Point{}), cuts[n].origin());
    EXPECT_NEAR(
        std::remainder((cuts[n].x - cuts[0].x).mm(), 18) + std::remainder((cuts[n].y - cuts[0].y).mm(), 18),
        0, 1e-6);
  }
  MemoryKit kit(kit_of(3).c_str());
  EXPECT_TRUE(render(kit.workspace).files.contains("public/counters-c-cut.pdf"));
  EXPECT_THAT(render(kit.workspace, {.format = engine::format_named("svg")})
                  .files.at("public/svg/counters-c-cut.svg"),
              AllOf(HasSubstr("rgb(100%,0%,100%)"), Not(HasSubstr("rgb(100%,100%,100%)"))));
}

TEST(Sheets, ComeInBlocksWithGutters) {
  PrintedKit kit(
      "counters.c = { block = '4 x 2', gutter = '6 mm', size = '15 mm', pieces = [{ title = 'A', count = 17 "
      "}] }");
  const auto offset = [&](size_t n) {
    const page::Items& items = kit.first_page("public/counters-c").items;
    const Point by =
        std::get<page::Group>(items.at(n)).transform.shift - std::get<page::Group>(items[0]).transform.shift;
    return std::pair(std::lround(by.x.mm()), std::lround(by.y.mm()));
  };
  EXPECT_EQ(offset(7), std::pair(45L, 15L));
  EXPECT_EQ(offset(8), std::pair(66L, 0L));
  EXPECT_EQ(offset(16), std::pair(0L, 36L));
  EXPECT_THAT(findings_of({{"kit.toml", "counters.c = { block = '40 x 2', pieces = ['A'] }"}}),
              ElementsAre(HasSubstr("a block of 40 × 2 does not fit")));
  EXPECT_THAT(findings_of({{"kit.toml", "counters.c = { block = '40', pieces = ['A'] }"}}),
              ElementsAre(HasSubstr("two whole numbers")));
}

}  // namespace
}  // namespace muster::test

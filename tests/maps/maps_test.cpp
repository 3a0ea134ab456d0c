#include <fmt/format.h>

#include <cmath>

#include "support/kits.h"

namespace muster::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string atlas() { return read_file(MUSTER_SOURCE_DIR "/tests/maps/atlas.toml"); }

// A kit of two sides and the map `m`.
std::string kit_of(const std::string& keys, const std::string& features) {
  return "[sides.red]\n[sides.blue]\n[units.foot]\nside = 'red'\ncount = 3\n[maps.m]\n" + keys +
         "\nfeatures = [" + features + "]\n";
}

const std::string table = "width = 48\nheight = 36";

// The ground is the first shape to be clipped.
Rect frame_on(const page::Items& items, const page::Transform& to_page = {}) {
  for (const page::Item& item : items) {
    const auto* group = std::get_if<page::Group>(&item);
    if (group == nullptr) continue;
    const page::Transform inner = group->transform.then(to_page);
    const Rect frame =
        group->clip.empty() ? frame_on(*group->items, inner) : inner.apply(group->clip.bounds());
    if (frame.width > 100_pt) return frame;
  }
  return {};
}

// Each as its points on the page.
std::vector<std::vector<Point>> shapes_on(const page::Page& page) {
  std::vector<std::vector<Point>> shapes;
  page::for_each_item(page.items, [&](const page::Item& item, const page::Transform& transform) {
    if (const auto* shape = std::get_if<page::Shape>(&item))
      shapes.push_back(shape->path.transformed(transform).points());
  });
  return shapes;
}

// In the map's units, from its bottom left corner.
game::MapPoint place_of(const std::string& text, const page::Page& page, double map_width) {
  const Rect frame = frame_on(page.items);
  const Point at = words_at(page, text).box.centre();
  return {(at.x - frame.x) / frame.width * map_width, (frame.bottom() - at.y) / frame.width * map_width};
}

TEST(Atlas, NoWordsCollideOnEitherPaper) {
  for (const char* paper : {"a4", "letter"}) {
    PrintedKit kit(atlas(), paper);
    for (const char* file : {"umpire/map-valley", "umpire/map-valley-setup", "public/map-squares",
                             "public/map-flat", "public/map-pointy", "public/map-province"}) {
      SCOPED_TRACE(std::string(file) + " on " + paper);
      expect_clean(kit.volume(file), 5_mm);
    }
  }
}

TEST(Labels, CrowdedIntoCornersStayApartAndInsideTheFrame) {
  std::string features;
  for (int n = 0; n < 16; ++n)
    features += fmt::format("{{ type = 'point', label = 'Outpost {}', at = [{}, {}] }},", n, n % 2 * 48,
                            n / 2 % 2 * 36);
  PrintedKit kit(kit_of(table, features));
  const page::Volume volume = kit.volume("public/map-m");
  expect_clean(volume, 5_mm);
  const page::Page& page = volume.pages.at(0);
  for (int n = 0; n < 16; ++n)
    EXPECT_TRUE(frame_on(page.items).contains(words_at(page, fmt::format("Outpost {}", n)).box)) << n;
}

TEST(Labels, OfARiverAreNeverUpsideDown) {
  PrintedKit kit(kit_of(table, "{ type = 'river', label = 'Lode', points = [[48, 30], [20, 20], [0, 5]] }"));
  const page::Transform turn = words_at(kit.first_page("public/map-m"), "Lode").transform;
  EXPECT_GT(turn.xx, 0.5);
  EXPECT_LT(turn.yx, -0.1) << "it rises to the right, as the river does";
}

TEST(Labels, OfAVillageLeaveRoomForItsHouses) {
  PrintedKit kit(kit_of(table, "{ type = 'village', label = 'Ashby', at = [24, 18], width = 6, depth = 6 }"));
  EXPECT_LT(place_of("Ashby", kit.first_page("public/map-m"), 48).y, 15.3);
}

TEST(Units, ThatShareAPlaceStandApartAndAreTiedToIt) {
  const std::string point = "{ type = 'point', label = 'A', at = [24, 18] },";
  PrintedKit named(kit_of(table, point + "{ unit = 'foot', at = 'A' }"));
  const page::Volume volume = named.volume("public/map-m");
  expect_clean(volume, 5_mm);
  const Point middle = frame_on(volume.pages[0].items).centre();
  const auto is_tether = [&](const std::vector<Point>& line) {
    return line.size() == 2 && std::hypot((line[0].x - middle.x).pt(), (line[0].y - middle.y).pt()) < 9;
  };
  EXPECT_EQ(std::ranges::count_if(shapes_on(volume.pages[0]), is_tether), 3);
}

TEST(Units, InALargeRedoubtKeepTheirNamesBesideThem) {
  PrintedKit kit(kit_of(
      table, "{ type = 'redoubt', id = 'fort', at = [24, 18], width = 20 }, { unit = 'foot', at = 'fort' }"));
  const page::Page page = kit.first_page("public/map-m");
  for (const char* name : {"Foot 1", "Foot 2", "Foot 3"}) {
    const game::MapPoint at = place_of(name, page, 48);
    EXPECT_LT(std::hypot(at.x - 24, at.y - 18), 5) << name;
  }
}

TEST(Labels, OfARingOfCellsStayOutOfItsHole) {
  PrintedKit kit(
      kit_of(table + "\ngrid = 6",
             "{ type = 'hill', label = 'Rim', cells = ['B2', 'C2', 'D2', 'B3', 'D3', 'B4', 'C4', 'D4'] }"));
  const game::MapPoint at = place_of("Rim", kit.first_page("public/map-m"), 48);
  EXPECT_GT(std::max(std::abs(at.x - 15), std::abs(at.y - 21)), 3);
}

TEST(Legend, NamesTheSidesOnlyWhereBothAreSeen) {
  PrintedKit kit(
      "[units.guns]\nside = 'blue'\n" +
      kit_of(table, "{ unit = 'foot', at = [9, 9] }, { unit = 'guns', at = [30, 30], audience = 'blue' }"));
  EXPECT_THAT(kit.text("umpire/map-m"), HasSubstr("Red"));
  EXPECT_THAT(kit.text("umpire/map-m"), HasSubstr("Blue"));
  EXPECT_THAT(kit.text("public/map-m"), Not(HasSubstr("Red")));
}

TEST(Legend, ListsWhatEachAudienceSeesWithItsEffect) {
  PrintedKit kit(atlas());
  EXPECT_THAT(kit.text("public/map-valley"),
              AllOf(HasSubstr("Woods: half speed"), HasSubstr("Camp: may be looted"),
                    Not(HasSubstr("Minefield")), Not(HasSubstr("Rangers")), Not(HasSubstr("Flank march"))));
  EXPECT_THAT(kit.text("red/map-valley"), AllOf(HasSubstr("Flank march"), Not(HasSubstr("Minefield"))));
  EXPECT_THAT(kit.text("blue/map-valley"), AllOf(HasSubstr("Minefield"), Not(HasSubstr("Flank march"))));
  EXPECT_THAT(kit.text("umpire/map-valley"), AllOf(HasSubstr("Minefield"), HasSubstr("Flank march")));
  EXPECT_THAT(kit.text("public/map-squares"), Not(HasSubstr("River")));
}

TEST(Audiences, GetAMapOnlyIfItAddsToThePublicOne) {
  const PrintedKit kit(atlas());
  EXPECT_THAT(kit.files_with("map-squares"), ElementsAre("public/map-squares"));
  // Red's secret is an arrow, which is no part of the ground.
  EXPECT_THAT(kit.files_with("-setup"),
              ElementsAre("blue/map-valley-setup", "public/map-valley-setup", "umpire/map-valley-setup"));
}

std::vector<Point> largest_shape(const std::string& features) {
  PrintedKit kit(kit_of(table, features));
  return std::ranges::max(shapes_on(kit.first_page("public/map-m")), {}, &std::vector<Point>::size);
}

TEST(Scatter, DependsOnlyOnTheFeatureItself) {
  const std::string wood = "{ type = 'woods', at = [14, 20], width = 20 },";
  const std::vector<Point> trees = largest_shape(wood);
  EXPECT_GT(trees.size(), 500U);
  EXPECT_TRUE(largest_shape(wood) == trees);
  EXPECT_TRUE(largest_shape("{ type = 'woods', at = [40, 30], width = 5 }," + wood) == trees);
}

TEST(Scatter, KeepsOffRoads) {
  PrintedKit kit(kit_of(table,
                        "{ type = 'woods', at = [24, 18], width = 30 },"
                        "{ type = 'road', width = 4, points = [[0, 18], [48, 18]] }"));
  const page::Page page = kit.first_page("public/map-m");
  const Rect frame = frame_on(page.items);
  const std::vector<Point> trees = std::ranges::max(shapes_on(page), {}, &std::vector<Point>::size);
  ASSERT_GT(trees.size(), 500U);
  for (const Point point : trees) ASSERT_GT(std::abs((point.y - frame.centre().y) / frame.height * 36), 1.8);
}

TEST(Scatter, GivesWayToALabel) {
  PrintedKit kit(kit_of(table,
                        "{ type = 'woods', at = [24, 18], width = 30 }, { type = 'point', label = 'Charcoal "
                        "burners', at = [20, 14] }"));
  const page::Page page = kit.first_page("public/map-m");
  const Rect label = words_at(page, "Charcoal burners").box.inset(1.5_pt);
  const std::vector<Point> trees = std::ranges::max(shapes_on(page), {}, &std::vector<Point>::size);
  ASSERT_GT(trees.size(), 2000U);
  for (const Point point : trees) ASSERT_FALSE(label.contains({point.x, point.y}));
}

TEST(Units, StayWhereTheyArePutBesideOtherThings) {
  PrintedKit kit("[units.guns]\nside = 'blue'\nsymbol = 'artillery'\n" +
                 kit_of(table, "{ type = 'building', at = [24, 18] }, { unit = 'guns', at = [24.5, 18] }"));
  EXPECT_NEAR(place_of("Guns", kit.first_page("public/map-m"), 48).x, 24.5, 0.05);
  EXPECT_THAT(kit.text("public/map-m"), HasSubstr("Artillery"));
}

TEST(Streams, NarrowToTheirSources) {
  PrintedKit kit(kit_of(table, "{ type = 'stream', width = 1, points = [[4, 18], [49, 18]] }"));
  const std::vector<Point> banks =
      std::ranges::max(shapes_on(kit.first_page("public/map-m")), {}, &std::vector<Point>::size);
  const auto width_at = [&](size_t index) { return banks[banks.size() - 1 - index].y - banks[index].y; };
  EXPECT_LT(width_at(0), 2_pt);
  EXPECT_NEAR(width_at(banks.size() / 2 - 1) / frame_on(kit.first_page("public/map-m").items).height * 36, 1,
              0.25);
}

TEST(Cartouche, StandsOnlyWhereItHidesNothing) {
  const auto has_cartouche = [](const std::string& keys, const std::string& features) {
    return PrintedKit(kit_of(table + "\ntitle = 'Heath'\n" + keys, features))
               .text("public/map-m")
               .find("Heath 48″ × 36″") != std::string::npos;
  };
  EXPECT_TRUE(has_cartouche("", "{ type = 'woods', at = [4, 33], width = 9 }"));
  EXPECT_FALSE(has_cartouche("", "{ type = 'zone', points = [[0, 0], [48, 36]] }"));
  EXPECT_FALSE(has_cartouche("cartouche = false", ""));
}

TEST(InkSaver, HasNoColourOnAMap) {
  PrintedKit kit(FileMap{{"kit.toml", atlas()}}, {.theme = "ink-saver"});
  page::for_each_item(kit.first_page("umpire/map-valley").items,
                      [](const page::Item& item, const page::Transform&) {
                        const auto is_grey = [](page::Colour colour) {
                          return colour.red == colour.green && colour.green == colour.blue;
                        };
                        const auto* shape = std::get_if<page::Shape>(&item);
                        const auto* run = std::get_if<page::GlyphRun>(&item);
                        ASSERT_TRUE(run == nullptr || is_grey(run->colour));
                        ASSERT_TRUE(shape == nullptr || (is_grey(shape->fill.value_or(page::black)) &&
                                                         (!shape->stroke || is_grey(shape->stroke->colour))));
                      });
}

TEST(Picture, LiesUnderTheWholeMap) {
  const std::string board =
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"><rect width="400" height="300" fill="tan"/></svg>)";
  PrintedKit kit(FileMap{{"board.svg", board}, {"kit.toml", kit_of(table + "\nimage = 'board.svg'", "")}});
  const page::Page& page = kit.first_page("public/map-m");
  Rect picture;
  page::for_each_item(page.items, [&](const page::Item& item, const page::Transform& transform) {
    if (const auto* found = std::get_if<page::Picture>(&item)) picture = transform.apply(found->box);
  });
  EXPECT_NEAR(picture.x.pt(), frame_on(page.items).x.pt(), 0.01);
  EXPECT_NEAR(picture.bottom().pt(), frame_on(page.items).bottom().pt(), 0.01);
  EXPECT_THAT(findings_of({{"board.svg", board},
                           {"kit.toml", "[maps.m]\nwidth = 40\nheight = 40\nimage = 'board.svg'"}}),
              ElementsAre(HasSubstr("this picture is not the shape of its map")));
}

TEST(SetUpPlan, GivesTheDistancesOfItsGridsLines) {
  const auto distances = [](const std::string& keys) {
    return PrintedKit(kit_of("width = 48\nheight = 40\ngrid = 12\nprint = 'setup'\n" + keys, ""))
        .text("public/map-m-setup");
  };
  EXPECT_THAT(distances("references = false"), HasSubstr("12″ 24″ 36″ 12″ 24″ 36″"));
  EXPECT_THAT(distances(""), HasSubstr("12″ 24″ 36″ 4″ 16″ 28″"));
}

TEST(Squares, AreLetteredFromTheTopLeft) {
  PrintedKit kit(kit_of(table + "\ngrid = 6", "{ type = 'point', label = 'Z', at = 'c2' }"));
  const page::Page page = kit.first_page("public/map-m");
  EXPECT_NEAR(place_of("Z", page, 48).x, 15, 0.2);
  EXPECT_NEAR(place_of("Z", page, 48).y, 27, 0.2);
  EXPECT_NEAR(place_of("C", page, 48).x, 15, 0.2);
  EXPECT_NEAR(place_of("2", page, 48).y, 27, 0.2);
  EXPECT_TRUE(find_words(page, "H") && find_words(page, "6"));
  EXPECT_FALSE(find_words(page, "I") || find_words(page, "7"));
}

void expect_step(const page::Page& page, const std::string& from, const std::string& to, double east,
                 double south) {
  EXPECT_NEAR(place_of(to, page, 48).x - place_of(from, page, 48).x, east, 0.01) << to;
  EXPECT_NEAR(place_of(from, page, 48).y - place_of(to, page, 48).y, south, 0.01) << to;
}

TEST(Hexes, WithFlatTopsStaggerTheirColumns) {
  PrintedKit kit(kit_of(table + "\nhexes = 4", ""));
  const page::Page page = kit.first_page("public/map-m");
  expect_step(page, "0101", "0102", 0, 4);
  expect_step(page, "0101", "0201", 2 * std::sqrt(3), 2);
  expect_step(page, "0101", "0301", 4 * std::sqrt(3), 0);
  EXPECT_TRUE(find_words(page, "1301") && find_words(page, "0108"));
  EXPECT_FALSE(find_words(page, "1401") || find_words(page, "0109"));
}

TEST(Hexes, WithPointyTopsStaggerTheirRows) {
  PrintedKit kit(kit_of(table + "\nhexes = 4\nhex_top = 'pointy'", ""));
  const page::Page page = kit.first_page("public/map-m");
  expect_step(page, "0101", "0201", 4, 0);
  expect_step(page, "0101", "0102", 2, 2 * std::sqrt(3));
  expect_step(page, "0101", "0103", 0, 4 * std::sqrt(3));
}

TEST(Hexes, ThatAreSmallKeepTheNumbersOfTheirTopRow) {
  PrintedKit kit(kit_of(table + "\nhexes = 2.5", ""));
  EXPECT_TRUE(find_words(kit.first_page("public/map-m"), "0301"));
}

TEST(Hexes, CanGoUnnumbered) {
  PrintedKit kit(kit_of(table + "\nhexes = 4\nreferences = false", ""));
  EXPECT_THAT(kit.text("public/map-m"), Not(HasSubstr("0101")));
}

TEST(Scale, IsInTheMapsUnits) {
  PrintedKit kit(atlas());
  EXPECT_THAT(kit.text("public/map-province"), HasSubstr("20 km 120 km × 90 km"));
  EXPECT_THAT(kit.text("public/map-valley"), HasSubstr("12″ 72″ × 48″"));
}

TEST(SetUpPlan, MeasuresTheGroundAndTheZonesButNoUnits) {
  PrintedKit kit(kit_of(table + "\nprint = 'setup'",
                        "{ type = 'hill', label = 'Knoll', at = [10, 20.5], width = 8, depth = 6 },"
                        "{ type = 'ridge', label = 'Long Ridge', points = [[20, 20], [32, 29]], width = 5 },"
                        "{ type = 'road', points = [[-1, 10], [49, 12]] },"
                        "{ type = 'zone', points = [[0, 0], [48, 6]] }, { unit = 'foot', at = [5, 3] }"));
  EXPECT_THAT(kit.text("public/map-m-setup"),
              AllOf(HasSubstr("Hill: Knoll 10″, 20½″ 8″ × 6″"), HasSubstr("Long Ridge 26″, 24½″ 15″ × 5″"),
                    Not(HasSubstr("Ridge: Long")), HasSubstr("Road 0″, 10″ → 48″, 12″"),
                    HasSubstr("Zone 0″, 0″ → 48″, 6″ 48″ × 6″"), Not(HasSubstr("Foot"))));
}

TEST(SetUpPlan, NamesTheSquaresIfItsTableDoes) {
  PrintedKit kit(kit_of(table + "\ngrid = 6\nprint = 'setup'", "{ type = 'woods', cells = ['B2', 'B3'] }"));
  EXPECT_THAT(kit.text("public/map-m-setup"), AllOf(HasSubstr("Woods B2; B3"), HasSubstr("G5")));
}

// The middle of the cross by which a tile is laid on its neighbour.
Point first_cross(const page::Page& tile) {
  const auto& window = std::get<page::Group>(tile.items[0]);
  const std::vector<Point>& ends = std::get<page::Shape>(window.items->back()).path.points();
  return window.transform.apply((ends[0] + ends[1]) * 0.5);
}

TEST(Tiles, MeasureTrueAcrossASeam) {
  for (const auto& [units, millimetres] : {std::pair("inches", 25.4), {"cm", 10.0}}) {
    const double scale = 25.4 / millimetres;
    const auto post = [&](char name, double inches) {
      return fmt::format("{{ type = 'point', label = '{}', at = [{}, {}] }},", name, inches * scale,
                         5 * scale);
    };
    PrintedKit kit(kit_of(fmt::format("units = '{}'\nwidth = {}\nheight = {}\nprint = 'tiles'", units,
                                      13 * scale, 10 * scale),
                          post('W', 2) + post('E', 12)),
                   "letter");
    const page::Volume volume = kit.volume("public/map-m-tiles");
    ASSERT_EQ(volume.pages.size(), 3U);
    const page::Page &left = volume.pages[1], &right = volume.pages[2];
    const Point apart = words_at(right, "E").box.centre() + first_cross(left) - first_cross(right) -
                        words_at(left, "W").box.centre();
    EXPECT_NEAR(apart.x.mm(), 254, 0.05) << units;
    EXPECT_NEAR(apart.y.mm(), 0, 0.05) << units;
  }
}

TEST(Tiles, NameEachSquareSinceTheyHaveNoMargin) {
  PrintedKit kit(kit_of("width = 6\nheight = 6\ngrid = 2\nprint = 'tiles'", ""));
  const page::Page page = kit.first_page("public/map-m-tiles");
  const Point apart = words_at(page, "C2").box.centre() - words_at(page, "A1").box.centre();
  EXPECT_NEAR(apart.x / 1_in, 4, 0.01);
  EXPECT_NEAR(apart.y / 1_in, 2, 0.01);
}

}  // namespace
}  // namespace muster::test

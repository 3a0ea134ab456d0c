#include <fmt/format.h>

#include <cmath>

#include "support/kits.h"

namespace muster::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// A field of hexes an inch across, whose top left corner is an inch from the sheet's.
std::string board_of(const std::string& keys, const std::string& features = "") {
  return "[sides.red]\n[sides.blue]\n[maps.m]\nwidth = 14\nheight = 10\n"
         "hexes = { size = 1, columns = 8, rows = 6, at = [1, 9] }\n" +
         keys + "\nfeatures = [" + features + "]\n";
}

std::string counters_of(const std::string& pieces) {
  return "[counters.c]\ntemplate = 'nato'\nsize = '5/8 in'\npieces = [" + pieces + "]\n";
}

Point centre_of_hex(int column, int row) {
  return {1_in + 1_in * ((1.5 * column - 0.5) / std::sqrt(3)), 1_in * (row + (column % 2 == 0 ? 1 : 0.5))};
}

Length apart(Point a, Point b) { return Length::points(std::hypot((a.x - b.x).pt(), (a.y - b.y).pt())); }

std::vector<std::vector<Point>> shapes_of(const page::Page& page,
                                          const std::function<bool(const page::Shape&)>& is_wanted) {
  std::vector<std::vector<Point>> shapes;
  page::for_each_item(page.items, [&](const page::Item& item, const page::Transform& transform) {
    const auto* shape = std::get_if<page::Shape>(&item);
    if (shape != nullptr && is_wanted(*shape)) shapes.push_back(shape->path.transformed(transform).points());
  });
  return shapes;
}

std::vector<Point> filled_with(const page::Page& page, uint32_t colour) {
  return shapes_of(page, [&](const page::Shape& shape) { return shape.fill == page::rgb(colour); }).at(0);
}

page::Page poster_of(const std::string& keys, const std::string& features) {
  return PrintedKit(board_of("print = 'poster'\nlegend = false\n" + keys, features))
      .first_page("public/map-m-poster");
}

std::string poster_bytes(FileMap files, const std::string& keys, const std::string& features) {
  files["kit.toml"] = "[terrain.woods]\n[terrain.town]\n[terrain.marsh]\nletter = 'bog'\n" +
                      board_of("print = 'poster'\n" + keys, features);
  return render(MemoryKit(files).workspace).files.at("public/map-m-poster.pdf");
}

TEST(Board, PrintsEveryWayUnlessItSays) {
  EXPECT_THAT(PrintedKit(board_of("") + counters_of("{ title = 'A', setup = '0101' }")).files_with("map-"),
              ElementsAre("public/map-m", "public/map-m-poster", "public/map-m-setup", "public/map-m-tiles"));
}

TEST(Poster, IsOneSheetAtTrueSize) {
  const page::Page page = poster_of("", "");
  EXPECT_EQ(page.size, (Size{14_in, 10_in}));
  EXPECT_NEAR(words_at(page, "0504").box.centre().x.pt(), centre_of_hex(5, 4).x.pt(), 0.1);
  EXPECT_NEAR((words_at(page, "0806").box.y - words_at(page, "0101").box.y).in(), 5.5, 0.001);
  EXPECT_FALSE(find_words(page, "0901") || find_words(page, "0107"));
}

TEST(Poster, FitsItsHexesIfItHasNoSize) {
  const PrintedKit kit("[maps.m]\nhexes = { size = 1, columns = 1, rows = 4 }\nprint = 'poster'");
  EXPECT_NEAR(kit.first_page("public/map-m-poster").size.height.in(), 4.8, 1e-6);
}

TEST(Blocks, StandBesideTheHexesWithTheTitleAndLegend) {
  const PrintedKit kit(
      "[kit]\ntitle = 'Heath'\n[tracks.turn]\nper = 'game'\nto = 6\n[terrain.woods]\neffect = 'slow'\n"
      "[tables.fate]\nroll = 'd2'\nrows = [[1, 'Hit'], [2, 'Miss']]\n" +
      board_of("blocks = ['turn', 'fate', { title = 'Dead' }, { title = 'Motto', text = 'Hold fast.' }]",
               "{ type = 'woods', at = '0303' }"));
  const page::Page page = kit.first_page("public/map-m-poster");
  const Rect hexes{1_in, 1_in, 7.3_in, 6.5_in};
  for (const char* words : {"Heath", "Turn", "Miss", "Dead", "Hold fast.", "Woods"}) {
    const auto is_it = [&](const Words& found) { return lower_case(found.text) == lower_case(words); };
    const std::vector<Words> all = words_on(page.items);
    const auto found = std::find_if(all.begin(), all.end(), is_it);
    ASSERT_NE(found, all.end()) << words;
    EXPECT_FALSE(found->box.overlaps(hexes)) << words;
  }
  expect_clean(kit.volume("public/map-m-poster"), 3_mm);
  EXPECT_THAT(kit.text("public/map-m"), HasSubstr("Hold fast."));
}

TEST(Roads, RunFromCentreToCentreWhateverIsLeftOut) {
  for (const char* key : {"via", "cells"}) {
    const page::Page page = poster_of("", fmt::format("{{ type = 'road', {} = ['0203', '0603'] }}", key));
    const std::vector<Point> road = shapes_of(page, [](const page::Shape& shape) {
                                      return shape.stroke && shape.stroke->colour == page::rgb(0xE9B26B);
                                    }).at(0);
    ASSERT_EQ(road.size(), 13U);
    for (int step = 0; step < 5; ++step)
      EXPECT_LT(apart(road[3 * step], centre_of_hex(2 + step, 3)), 0.01_pt);
  }
}

TEST(Rivers, KeepToTheirHexsidesAndRunOffTheEdge) {
  const std::vector<Point> banks =
      filled_with(poster_of("", "{ type = 'river', hexsides = ['0401/0501', '0406/0506'] }"), 0xC6DEEC);
  for (const Point point : banks) {
    for (int row = 1; row <= 6; ++row) {
      ASSERT_GT(apart(point, centre_of_hex(4, row)), 0.36_in);
      ASSERT_GT(apart(point, centre_of_hex(5, row)), 0.36_in);
    }
  }
  EXPECT_LT(std::ranges::min(banks, {}, &Point::y).y, 1_in);
  EXPECT_GT(std::ranges::max(banks, {}, &Point::y).y, 7.5_in);
}

TEST(Seas, RunOffTheEdge) {
  const std::vector<Point> coast =
      filled_with(poster_of("", "{ type = 'sea', cells = ['0101-0302'] }"), 0xC6DEEC);
  EXPECT_LT(std::ranges::min(coast, {}, &Point::x).x, 0.5_in);
  EXPECT_LT(std::ranges::min(coast, {}, &Point::y).y, 0.5_in);
  EXPECT_LT(std::ranges::max(coast, {}, &Point::x).x, centre_of_hex(4, 1).x);
}

TEST(Villages, FillTheirHexAndHaveHousesAtACrossroads) {
  const page::Page page =
      poster_of("",
                "{ type = 'village', at = '0403' }, { type = 'road', via = ['0402', '0404'] },"
                "{ type = 'railway', via = ['0303', '0504'] }");
  const std::vector<Point> houses = filled_with(page, 0xB9694A);
  EXPECT_GE(houses.size() / 4, 4U);
  for (const Point point : houses) EXPECT_LT(apart(point, centre_of_hex(4, 3)), 0.58_in);
  EXPECT_EQ(filled_with(page, 0xEFE6D8).size(), 6U);
}

TEST(Letters, GiveWhatFeaturesWould) {
  const std::string written =
      poster_bytes({}, "",
                   "{ type = 'woods', cells = ['0201', '0103'] }, { type = 'marsh', cells = ['0301'] },"
                   "{ type = 'town', cells = ['0303'], label = 'Aal' }");
  for (const char* csv : {",w,bog\n\nWoods,.,T: Aal\n", ";1;2;3\n1;;W;BOG\n2;;;\n3;W;;T:Aal\n"})
    EXPECT_TRUE(poster_bytes({{"t.csv", csv}}, "file = 't.csv'", "") == written) << csv;
}

TEST(Letters, MayBePlainLinesOrShareACell) {
  const std::string written = poster_bytes(
      {}, "", "{ type = 'woods', cells = ['0201', '0102'] }, { type = 'town', cells = ['0302'] }");
  EXPECT_TRUE(poster_bytes({{"t.csv", ".w.\nw.t\n"}}, "file = 't.csv'", "") == written);
  EXPECT_TRUE(poster_bytes({{"t.csv", ",WT\n"}}, "file = 't.csv'", "") ==
              poster_bytes({}, "", "{ type = 'woods', at = '0201' }, { type = 'town', at = '0201' }"));
}

TEST(Letters, ThatMeanNothingAreEachReportedOnce) {
  EXPECT_THAT(
      findings_of({{"t.csv", "x,x,road\n,,,,,,,,woods,woods\n"}, {"kit.toml", board_of("file = 't.csv'")}}),
      ElementsAre("unknown-name 1:1 no terrain has the letter 'x'",
                  "type 1:5 a road cannot be given cell by cell", "off-map 2:9 this lies off the map 'm'"));
}

TEST(SetUp, StacksCountersInTheirHexes) {
  const PrintedKit kit(board_of("print = 'setup'") +
                       counters_of("{ title = 'Aa', setup = '0403' }, { title = 'Bb', setup = 403 },"
                                   "{ title = 'Cc', setup = 'T2 0101' }"));
  const page::Page& page = kit.first_page("public/map-m-setup");
  const Length hex = words_at(page, "0303").box.y - words_at(page, "0302").box.y;
  const Point centre = words_at(page, "0402").box.centre() + Point{0_pt, hex * 1.37};
  for (const char* title : {"Aa", "Bb"})
    EXPECT_LT(apart(words_at(page, title).box.centre(), centre), hex * 0.4);
  EXPECT_NE(words_at(page, "Aa").box.x, words_at(page, "Bb").box.x);
  EXPECT_THAT(kit.text("public/map-m-setup"), HasSubstr("Turn 2 0101 Cc"));
}

TEST(SetUp, GivesEachAudienceOnlyItsOwnCounters) {
  const PrintedKit kit(
      "[tracks.turn]\nper = 'game'\nto = 3\n" + board_of("blocks = ['turn']") +
      counters_of("{ title = 'Open', setup = '0403' }, { title = 'Zebra', setup = '0404', audience = 'red' },"
                  "{ title = 'Late', setup = 'T2' }, { title = 'Quagga', setup = 'T2', audience = 'red' }"));
  EXPECT_THAT(kit.files_with("-setup"),
              ElementsAre("public/map-m-setup", "red/map-m-setup", "umpire/map-m-setup"));
  EXPECT_THAT(kit.text("red/map-m-setup"), AllOf(HasSubstr("Open"), HasSubstr("Zebra"), HasSubstr("Quagga")));
  for (const std::string& file : kit.files_with("public/"))
    EXPECT_THAT(kit.text(file), AllOf(Not(HasSubstr("Zebra")), Not(HasSubstr("Quagga")))) << file;
  EXPECT_THAT(kit.text("public/map-m-poster"), HasSubstr("Late"));
}

TEST(SetUp, OffTheMapOnlyWarnsInAKitThatCouldBeOlder) {
  MemoryKit kit(
      "[maps.m]\nwidth = 5\nheight = 5\nhexes = 1\n[counters.c]\npieces = [{ title = 'A', setup = '4040' }]");
  const Diagnostics findings = kit.workspace.check();
  EXPECT_EQ(findings.all().at(0).code, Code::off_map);
  EXPECT_FALSE(findings.has_errors());
}

TEST(TurnTrack, PicturesWhatArrivesInEachTurn) {
  const PrintedKit kit(
      "[tracks.turn]\nper = 'game'\nto = 3\nlinked = [{ values = ['May', 'June', 'July'] }]\n" +
      board_of("") + counters_of("{ title = 'Aa', setup = 'Turn 3: 0101' }, { title = 'Bb', setup = 2 }"));
  const page::Page& page = kit.first_page("public/tracks");
  const auto head_of = [&](const std::string& month) {
    const std::vector<Words> all = words_on(page.items);
    return std::find_if(all.begin(), all.end(),
                        [&](const Words& words) { return words.text.ends_with(month); })
        ->box;
  };
  EXPECT_LT(std::abs((words_at(page, "Aa").box.centre().x - head_of("July").centre().x).pt()), 30);
  EXPECT_LT(std::abs((words_at(page, "Bb").box.centre().x - head_of("June").centre().x).pt()), 30);
}

TEST(Units, InAHexStayInIt) {
  const PrintedKit kit("[units.bn]\nside = 'red'\ncount = 3\n" +
                       board_of("print = 'page'\nlegend = false", "{ unit = 'bn', at = '0403' }"));
  const page::Page& page = kit.first_page("public/map-m");
  const Length hex = words_at(page, "0202").box.y - words_at(page, "0201").box.y;
  const Point centre = words_at(page, "0401").box.centre() + Point{0_pt, hex * 2.37};
  const auto frames = shapes_of(page, [](const page::Shape& shape) {
    return shape.fill == page::white && shape.path.points().size() == 4;
  });
  ASSERT_EQ(frames.size(), 3U);
  for (const std::vector<Point>& frame : frames) {
    for (const Point corner : frame) EXPECT_LT(apart(corner, centre), hex * 0.55);
  }
}

TEST(Units, InAZoneStayInItWithTheirNamesApart) {
  const PrintedKit kit(
      "[sides.a]\n[units.bn]\ntitle = 'Erzherzog Rainer'\nside = 'a'\ncount = 30\n[maps.m]\nwidth = "
      "96\nheight = 60\nlegend = false\n"
      "features = [{ type = 'river', points = [[0, 38], [96, 36]] }, { type = 'zone', id = 'z', points = "
      "[[5, 44], [91, 59]] },"
      "{ unit = 'a', at = 'z' }]");
  const page::Page& page = kit.first_page("public/map-m");
  const std::vector<Point> zone =
      shapes_of(page, [](const page::Shape& shape) {
        return shape.stroke && !shape.stroke->dash.empty() && shape.path.points().size() == 4;
      }).at(0);
  const Rect room = page::Path::polygon(zone).bounds();
  const auto frames = shapes_of(page, [](const page::Shape& shape) {
    return shape.fill == page::white && shape.path.points().size() == 4 && shape.path.bounds().height > 5_pt;
  });
  ASSERT_EQ(frames.size(), 30U);
  for (const std::vector<Point>& frame : frames)
    EXPECT_TRUE(room.contains(page::Path::polygon(frame).bounds()));
  expect_clean(kit.volume("public/map-m"), 5_mm);
}

TEST(Diagrams, AreCroppedFromTheMapWithItsCounters) {
  const PrintedKit kit(
      "[[rules]]\ntext = '{{ show d }}'\n[diagrams.d]\nmap = 'm'\ncrop = '0302-0504'\nsetup = true\n"
      "features = [{ piece = 'Moved', at = 'Aal', back = true }]\n" +
      board_of(
          "print = []",
          "{ type = 'town', at = '0502', label = 'Aal' }, { type = 'town', at = '0806', label = 'Far' }") +
      counters_of("{ title = 'Stays', setup = '0303' }, { title = 'Moved', setup = '0304', value = 8, "
                  "back.value = 44 }"));
  const std::string text = kit.text("public/rulebook");
  EXPECT_THAT(text, AllOf(HasSubstr("Aal"), HasSubstr("Stays"), HasSubstr("44"), HasSubstr("0403"),
                          Not(HasSubstr("Far")), Not(HasSubstr("0801"))));
  EXPECT_EQ(text.find("Moved"), text.rfind("Moved"));
}

const std::string effects = R"(
  [constants]
  mud = 1
  [terrain.clear]
  stats = { move = 1, shift = 0 }
  [terrain.woods]
  stats = { move = { of = "1 + mud" }, shift = -1 }
  effect = "No tanks"
  [tables.crt]
  roll = "d2"
  columns = ["1:1", "2:1", "3:1"]
  between = "down"
  clamp = true
  rows = [[1, "A", "B", "C"], [2, "B", "C", "D"]]
)";

TEST(TerrainChart, HasTheStatsThatStepsRead) {
  const PrintedKit kit(effects +
                       "[[rules]]\ntext = \"{{ show terrain }}\\n\\nIt costs {{ terrain.woods.move }}.\"");
  EXPECT_THAT(
      kit.text("public/rulebook"),
      AllOf(HasSubstr("Terrain Move Shift Effect Clear 1 0 Woods 2 −1 No tanks"), HasSubstr("It costs 2.")));
}

TEST(TerrainChart, LeavesTheNameTerrainToTheKitsOwnSteps) {
  EXPECT_THAT(
      findings_of(
          {{"kit.toml",
            effects + "[procedures.p]\ninputs = ['terrain in 1..2']\nsteps = 'terrain + 1'\nformula = 'F'\n"
                      "[odds.o]\nof = 'd2 > t.move'\nrows = 't in terrain'"}}),
      IsEmpty());
}

TEST(WorkedCombat, ShowsItsRatioThenItsShiftsThenItsRoll) {
  const PrintedKit kit(
      effects +
      "[[examples]]\nof = 'crt(d2, shift(crt, 17 / 5, terrain.woods.shift))'\ndice = [2]\nequals = 'C'");
  EXPECT_THAT(kit.text("public/rulebook"), HasSubstr("17 to 5 3:1 Woods −1 3:1, shifted 1 left 2:1 Roll d2"));
}

}  // namespace
}  // namespace muster::test

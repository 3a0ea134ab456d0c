#include <fmt/format.h>

#include "aids/diagram/footprint.h"
#include "aids/diagram/layering.h"
#include "support/kits.h"

namespace muster::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string lessons() { return read_file(MUSTER_SOURCE_DIR "/tests/maps/lessons.toml"); }

std::string diagram_of(const std::string& features) {
  return "sides = { red = {}, blue = {} }\nconstants.reach = 7\nrules = [{ text = '{{ reach }} {{ show d }}' "
         "}]\n"
         "[diagrams.d]\nfeatures = [" +
         features + "]\n";
}

std::vector<std::string> faults_in(const std::string& toml) { return findings_of({{"kit.toml", toml}}); }

TEST(Lessons, HaveNoWordsThatCollide) {
  for (const char* paper : {"a4", "letter"}) {
    PrintedKit kit(lessons(), paper);
    for (const char* file : {"public/rulebook", "public/reference-card"})
      expect_clean(kit.volume(file), 5_mm);
  }
}

TEST(Diagram, MeasuresFromEdgeToEdgeAndFollowsTheConstants) {
  PrintedKit kit(
      diagram_of("{ type = 'base', id = 'a', at = [0, 0], width = 2 }, { type = 'base', id = 'b', at = "
                 "['reach + 4', 0] },"
                 "{ type = 'base', id = 'c', figures = 6, ranks = 2, facing = 20, at = { from = 'a', towards "
                 "= 150, distance = 'reach' } },"
                 "{ type = 'measure', points = ['a', 'b'] }, { type = 'arrow', points = ['a', 'c'], label = "
                 "'Goes {{ distance }}' },"
                 "{ type = 'radius', at = 'b', radius = 'reach / 4' }"));
  EXPECT_THAT(kit.text("public/rulebook"), AllOf(HasSubstr("9½″"), HasSubstr("Goes 7"), HasSubstr("1¾″")));
}

TEST(Diagram, HasNoNorthPointScaleOrLegendUnlessAsked) {
  const std::string plain = diagram_of("{ type = 'woods', at = [0, 0], width = 24 }");
  EXPECT_FALSE(find_words(PrintedKit(plain).first_page("public/rulebook"), "N"));
  EXPECT_THAT(PrintedKit(plain).text("public/rulebook"), AllOf(Not(HasSubstr("Woods")), Not(HasSubstr("″"))));
  PrintedKit full(plain + "north = 0\nscale = true\nlegend = true");
  EXPECT_TRUE(find_words(full.first_page("public/rulebook"), "N"));
  EXPECT_THAT(full.text("public/rulebook"), AllOf(HasSubstr("Woods"), HasSubstr("6″")));
}

TEST(Diagram, NumbersOnlyTheCallOutsThatAreSeen) {
  PrintedKit kit(
      diagram_of("{ type = 'callout', at = [0, 0], text = 'Mine', audience = 'red' }, { type = 'callout', at "
                 "= [9, 0], text = 'Gate' }"));
  EXPECT_THAT(kit.text("public/rulebook"), AllOf(HasSubstr("1 Gate"), Not(HasSubstr("Mine"))));
  EXPECT_THAT(kit.text("red/rulebook"), HasSubstr("1 Mine 2 Gate"));
}

// The label stands by the middle of the part that is clear.
TEST(Diagram, CutsSightAtWhatItPassesThrough) {
  const auto label_at = [](const std::string& wood) {
    PrintedKit kit(diagram_of(
        "{ type = 'sight', points = [[0, 0], [20, 0]], label = 'Look' }, { type = 'woods', blocks = true, " +
        wood + " }"));
    return words_at(kit.first_page("public/rulebook"), "Look").box.centre().x;
  };
  const Length clear = label_at("at = [10, 5], width = 4");
  EXPECT_NEAR(label_at("at = [17, 0], width = 5.5").pt(), clear.pt() - 30, 6);
  EXPECT_NEAR(label_at("at = [10, 0], width = 4").pt(), clear.pt() - 62, 6);
}

TEST(Diagram, ReportsPlacesThatCannotBeFound) {
  EXPECT_THAT(faults_in(diagram_of("{ type = 'radius', at = 'nobody', radius = 2 }")),
              ElementsAre(HasSubstr("the diagram 'd' has no place 'nobody'")));
  EXPECT_THAT(
      faults_in(diagram_of("{ type = 'base', id = 'a', at = 'b' }, { type = 'base', id = 'b', at = 'a' }")),
      ElementsAre(HasSubstr("the place of 'a' depends on itself")));
  EXPECT_THAT(faults_in(diagram_of("{ type = 'base', id = 'a', at = [0, 0], audience = 'red' }, { type = "
                                   "'radius', at = 'a', radius = 2 }")),
              ElementsAre(AllOf(HasSubstr("secret-leak"), HasSubstr("the secret place 'a'"))));
  EXPECT_THAT(faults_in(diagram_of("{ type = 'radius', at = [0, 0], radius = 'reach - 7' }")),
              ElementsAre(HasSubstr("a size must be above 0")));
  EXPECT_THAT(faults_in(diagram_of("{ piece = 'Shaken', at = [0, 0] }")),
              ElementsAre(HasSubstr("there is no counter 'Shaken'")));
}

TEST(Footprint, OfParallelBasesIsMeasuredBetweenTheirFacingEdges) {
  const auto one = aids::Footprint::rectangle({}, {4_pt, 2_pt}, 0),
             other = aids::Footprint::rectangle({1_pt, 7_pt}, {4_pt, 2_pt}, 0);
  const auto [start, end] = aids::span_between(one, other);
  EXPECT_EQ(start, (Point{0.5_pt, 1_pt}));
  EXPECT_EQ(end, (Point{0.5_pt, 6_pt}));
  EXPECT_NEAR(aids::centre_apart(one, other, 0, 3_pt).x.pt(), 7, 1e-9);
}

TEST(Flowchart, PutsEachStepUnderThoseThatLeadToIt) {
  PrintedKit kit(
      "[flowcharts.f]\nsteps = [{ title = 'Ask', branches = { Yes = 'Last', No = 'Aside' } }, { title = "
      "'Last', end = true }, { title = 'Aside', next = 'Last' }]");
  const page::Page& page = kit.first_page("public/rulebook");
  EXPECT_LT(words_at(page, "Ask").box.bottom(), words_at(page, "No").box.y);
  EXPECT_LT(words_at(page, "No").box.bottom(), words_at(page, "Aside").box.y);
  EXPECT_LT(words_at(page, "Aside").box.bottom(), words_at(page, "Last").box.y);
}

TEST(Flowchart, HidesABranchWithItsStep) {
  PrintedKit kit(
      "sides.red = {}\n[flowcharts.f]\nsteps = [{ title = 'Ask', branches = { Open = 'Walk', Sly = 'Dig' } "
      "}, { title = 'Walk', end = true }, { title = 'Dig', audience = 'red' }]");
  EXPECT_THAT(kit.text("public/rulebook"),
              AllOf(HasSubstr("Open"), Not(HasSubstr("Sly")), Not(HasSubstr("Dig"))));
  EXPECT_THAT(kit.text("red/rulebook"), AllOf(HasSubstr("Sly"), HasSubstr("Dig")));
}

TEST(Flowchart, ReportsAStepThatItLacks) {
  EXPECT_THAT(faults_in("[flowcharts.f]\nsteps = [{ title = 'Move', next = 'Fier' }, 'Fire']"),
              ElementsAre("unknown-name 2:35 the flowchart 'f' has no step 'Fier'"));
}

TEST(Strip, RunsAcrossOnlyWhereThereIsRoom) {
  PrintedKit kit(lessons());
  const page::Page& page = kit.first_page("public/rulebook");
  EXPECT_EQ(words_at(page, "The higher roll moves").box.y, words_at(page, "Both sides at once.").box.y);
  const page::Page narrow =
      PrintedKit("[flowcharts.f]\nlayout = 'strip'\nsteps = ['Aa', 'Bb', 'Cc', 'Dd', 'Ee', 'Ff']")
          .first_page("public/rulebook");
  EXPECT_EQ(words_at(narrow, "Aa").box.x, words_at(narrow, "Ff").box.x);
}

TEST(Layering, KeepsBoxesApartAndArrowsOutOfThem) {
  aids::Scatter scatter(1);
  const auto below = [&](size_t count) { return static_cast<size_t>((scatter.next() + 1) / 2 * count); };
  for (int trial = 0; trial < 200; ++trial) {
    aids::Graph graph{.nodes = 2 + below(8), .size_of = [](size_t node, Length most) {
                        return Size{std::min(most, 50_pt + 9_pt * node), 14_pt + 7_pt * (node % 3)};
                      }};
    for (size_t edge = below(12); edge > 0; --edge)
      graph.edges.push_back({below(graph.nodes), below(graph.nodes), {14_pt, 9_pt}});
    const aids::Layered layered = aids::lay_out_graph(graph, 400_pt, 62_pt, 1);
    for (const Rect& node : layered.nodes) {
      ASSERT_TRUE((Rect{{}, {}, layered.size.width, layered.size.height}).contains(node)) << trial;
      ASSERT_EQ(std::ranges::count_if(layered.nodes, [&](const Rect& other) { return other.overlaps(node); }),
                1)
          << trial;
      for (const aids::Points& route : layered.routes) {
        for (size_t i = 1; i < route.size(); ++i)
          ASSERT_FALSE(aids::bounds_of({route[i - 1], route[i]}).overlaps(node.inset(0.1_pt))) << trial;
      }
    }
  }
}

}  // namespace
}  // namespace muster::test

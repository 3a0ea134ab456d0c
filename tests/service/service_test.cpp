#include "service/service.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "system/machine.h"

namespace muster::service {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

class Served : public testing::Test {
 protected:
  Json ask(const Json& request, std::vector<host::Bytes> parts = {}) {
    last = service.answer({request.dump(), std::move(parts)});
    return Json::parse(last.json);
  }

  void write(const std::string& text) {
    ask({{"call", "write"}, {"path", "kit.toml"}}, {host::Bytes::of(text)});
  }

  void open(const std::string& text) {
    ask({{"call", "open"}, {"kit", true}});
    write(text);
  }

  Service service{system::machine(), {}};
  Message last;
};

TEST_F(Served, GivesOddsWithNoKit) {
  const Json odds = ask({{"call", "odds"}, {"steps", "2d6"}})["value"];
  EXPECT_EQ(odds["outcomes"][5]["exactly"]["fraction"], "1/6");
  EXPECT_EQ(odds["outcomes"][5]["at_least"]["fraction"], "7/12");
  EXPECT_EQ(odds["outcomes"][0]["at_most"]["percent"], "2.78%");
  EXPECT_EQ(odds["mean"]["text"], "7");
}

TEST_F(Served, OffersAndGivesAnEstimate) {
  Json request = {{"call", "odds"}, {"steps", "n = 0; while d6 < 6 { n += 1 }; n"}};
  EXPECT_EQ(ask(request)["findings"][0]["offers_estimate"], true);
  request["runs"] = 2000;
  const Json odds = ask(request)["value"];
  EXPECT_EQ(odds["runs"], 2000);
  EXPECT_EQ(odds["mean"]["text"], "≈5");
  EXPECT_FALSE(odds["outcomes"][0]["exactly"].contains("fraction"));
}

TEST_F(Served, GivesATablesChancesAndGapsDespiteThem) {
  open("[tables.t]\nroll = 'd6'\nrows = [['1-3', 'a'], [6, 'b']]\n");
  const Json table = ask({{"call", "table"}, {"id", "t"}});
  EXPECT_EQ(table["rows"]["keys"][0]["decimal"], 0.5);
  EXPECT_EQ(table["rows"]["gaps"], Json::array({"4", "5"}));
  EXPECT_TRUE(table["columns"].is_null());
}

TEST_F(Served, GivesARostersPointsAndTheTypesOfItsFaction) {
  open(R"(factions = { a = {}, b = {} }
unit_types.foot = { faction = "a", points = 10, keywords = ["Core"], options = [{ id = "flag", points = 5 }] }
unit_types.horse = { faction = "b" }
rosters.r = { faction = "a", max_points = 20, limits = { Core = "0-1" }, units = [{ type = "foot", take = "flag", count = 2 }] }
)");
  const Json roster = ask({{"call", "roster"}, {"id", "r"}, {"faction", "A"}});
  ASSERT_EQ(roster["types"].size(), 1);
  EXPECT_EQ(roster["types"][0]["options"][0]["points"], 5);
  EXPECT_EQ(roster["chosen"]["points"], 30);
  EXPECT_EQ(roster["chosen"]["limits"][0]["count"], 2);
}

TEST_F(Served, DrawsAMapsGroundForOneAudience) {
  open(R"([maps.m]
width = 40
height = 20
grid = 10
features = [{ type = "woods", cells = ["B1"] },
  { type = "hill", at = [5, 5], width = 6, audience = "umpire" }]
)");
  Json request = {{"call", "map"}, {"id", "m"}, {"audience", "umpire"}, {"page", 0}, {"width", 200}};
  const Json map = ask(request);
  EXPECT_NEAR(map["drawing"]["height"].get<double>(), 100, 1);
  EXPECT_EQ(map["grid"]["cells"][2], Json({{"name", "B1"}, {"at", {15, 15}}}));
  EXPECT_EQ(map["features"][0]["place"]["line"], 6);
  EXPECT_GT(map["features"][0]["shape"].size(), 3);
  request["audience"] = "public";
  EXPECT_EQ(ask(request)["features"].size(), 1);
}

TEST_F(Served, FindsThePageThatSomeLinesPrintOn) {
  open("[[rules]]\ntitle = 'A'\ntext = 'One'\n[[rules]]\ntitle = 'B'\nnew_page = true\ntext = 'Two'\n");
  ask({{"call", "pages"}, {"audience", "public"}, {"stem", "rulebook"}});
  EXPECT_EQ(ask({{"call", "find"}, {"file", "kit.toml"}, {"line", 7}, {"end_line", 7}})["page"], 1);
}

TEST_F(Served, SolvesForAName) {
  Json request = {{"call", "solve"}, {"steps", "d6 >= n"}, {"values", "n in 2..6"}, {"target", "half"}};
  EXPECT_EQ(ask(request)["findings"][0]["message"], "the target is not a number");
  request["target"] = "50%";
  const Json solution = ask(request)["value"];
  EXPECT_EQ(solution["tried"][solution["best"].get<size_t>()],
            Json({{"label", "4"}, {"text", "50.00%"}, {"figure", 0.5}}));
}

TEST_F(Served, OutlivesABadRequest) {
  EXPECT_TRUE(ask({{"call", "juggle"}}).contains("failure"));
  EXPECT_TRUE(ask({{"call", "odds"}}).contains("failure"));
  EXPECT_EQ(ask({{"call", "odds"}, {"steps", "d4"}})["value"]["outcomes"].size(), 4);
}

TEST_F(Served, GivesTheEditThatMendsAFinding) {
  open("[kit]\ntitel = \"Ford\"\n");
  const Json edit = ask({{"call", "check"}})[0]["edit"];
  EXPECT_EQ(edit["text"], "title");
  EXPECT_EQ(edit["place"],
            Json({{"file", "kit.toml"}, {"line", 2}, {"column", 1}, {"end_line", 2}, {"end_column", 6}}));
}

TEST_F(Served, DrawsTheLastGoodPagesWhileTheKitHasErrors) {
  const Json pages = {{"call", "pages"}, {"audience", "public"}, {"stem", "rulebook"}};
  open("[[rules]]\ntitle = \"Moving\"\ntext = \"Walk briskly.\"\n");
  EXPECT_EQ(ask(pages)["value"]["sizes"].size(), 1);
  write("[[rules]\n");
  EXPECT_TRUE(ask(pages)["value"].is_null());
  const Json drawn = ask({{"call", "draw"}, {"page", 0}, {"width", 100}});
  EXPECT_THAT(drawn["text"].get<std::string>(), HasSubstr("Walk briskly."));
  EXPECT_EQ(last.parts.at(0).view.size(), 4 * drawn["width"].get<size_t>() * drawn["height"].get<size_t>());
}

TEST_F(Served, PatchesADrawingIntoThatOfTheEditedPage) {
  int drawings = 0;
  const auto draw = [&](const std::string& words, int over) {
    write("[[rules]]\ntitle = 'Moving'\ntext = '" + words +
          "'\n[[rules]]\ntitle = 'Firing'\ntext = 'Aim low.'");
    ask({{"call", "pages"}, {"audience", "public"}, {"stem", "rulebook"}});
    return ask(
        {{"call", "draw"}, {"page", 0}, {"width", 600}, {"drawing", ++drawings}, {"over", over}})["patch"];
  };
  const auto pixels = [&] { return std::string(last.parts.at(0).view); };
  open("");
  draw("Walk briskly.", 0);
  std::string canvas = pixels();
  for (const char* words : {"Walk slowly.", "> Run, and then\t*rest* for as long as it takes.", "Crawl."}) {
    const Json patch = draw(words, drawings);
    const std::string rows = pixels();
    EXPECT_LT(rows.size(), canvas.size() / 4);
    const size_t row = 4 * patch["width"].get<size_t>(), left = patch["left"], top = patch["top"];
    for (size_t y = 0; y < rows.size() / row; ++y)
      canvas.replace(4 * (600 * (top + y) + left), row, rows, y * row, row);
    draw(words, 0);
    EXPECT_TRUE(canvas == pixels()) << words;
  }
  draw("Crawl.", drawings);
  EXPECT_THAT(last.parts, testing::IsEmpty());
}

TEST_F(Served, AssumesAKitForAFileThatCanStandAlone) {
  ask({{"call", "open"}, {"kit", true}});
  for (const char* path : {"army.csv", "army.xlsx", "army.png"})
    ask({{"call", "write"}, {"path", path}}, {host::Bytes::of("Name,Move\nPikemen,6\n")});
  EXPECT_EQ(ask({{"call", "assume"}, {"path", "army.xlsx"}})["findings"].size(), 1);
  EXPECT_EQ(ask({{"call", "assume"}, {"path", "army.png"}}),
            Json({{"findings", Json::array()}, {"value", nullptr}}));
  write(ask({{"call", "assume"}, {"path", "army.csv"}})["value"]);
  const Json first = ask({{"call", "first_aid"}});
  EXPECT_TRUE(first.is_object());
  EXPECT_EQ(first, ask({{"call", "aids"}})[0]);
}

TEST_F(Served, NoticesAChangeToAPictureThatAnSvgLinksTo) {
  const auto write_svg = [&](const char* path, const std::string& content) {
    ask({{"call", "write"}, {"path", path}},
        {host::Bytes::of(R"(<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96">)" + content +
                         "</svg>")});
  };
  const auto printed = [&] {
    ask({{"call", "render"}});
    return std::string(last.parts.at(0).view);
  };
  open("[[rules]]\ntitle = \"Map\"\ntext = \"![](map.svg)\"\n");
  write_svg("map.svg", R"(<image width="96" height="96" href="part.svg"/>)");
  EXPECT_EQ(ask({{"call", "check"}})[0]["code"], "missing-file");
  write_svg("part.svg", R"(<circle r="40"/>)");
  EXPECT_THAT(ask({{"call", "check"}}), testing::IsEmpty());
  const std::string before = printed();
  write_svg("part.svg", R"(<circle r="60"/>)");
  EXPECT_TRUE(printed() != before);
}

TEST_F(Served, PrintsForAShopOnPaperOfAnySize) {
  EXPECT_THAT(ask({{"call", "reference"}})["shops"].get<std::vector<Json>>(),
              testing::Contains(Json({{"name", "lulu"}, {"title", "Lulu"}, {"format", "press"}})));
  open("[[rules]]\ntitle = \"Moving\"\ntext = \"Walk briskly.\"\n");
  ask({{"call", "configure"}, {"shop", "lulu"}, {"paper", "6 x 9 in"}});
  const Json file = ask({{"call", "render"}})["value"][0];
  EXPECT_EQ(file["path"], "public/press/rulebook.pdf");
  EXPECT_EQ(file["pages"], 4);
  EXPECT_NE(last.parts.at(0).view.find("9 9 441 657"), std::string::npos);
  EXPECT_EQ(ask({{"call", "check"}, {"format", "svg"}})[0]["code"], "type");
}

}  // namespace
}  // namespace muster::service

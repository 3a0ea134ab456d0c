#include <nlohmann/json.hpp>

#include "output/readers.h"

namespace muster::test {
namespace {

page::Bitmap decoded(const std::string& bytes) { return load_image(asset("file", bytes))->bitmap; }

TEST(Png, CardsAlsoComeOneToAFileWithBleed) {
  const auto files = exported(output::write_png, alone(print(sample_deck(2)), "deck"));
  using testing::Key;
  EXPECT_THAT(files,
              testing::ElementsAre(Key("deck-card-1.png"), Key("deck-card-2.png"), Key("deck-card-back.png"),
                                   Key("deck-page-1.png"), Key("deck-page-2.png")));
  const page::Bitmap back = decoded(files.at("deck-card-back.png"));
  EXPECT_EQ(back.width, 825);
  EXPECT_EQ(back.height, 1125);
  EXPECT_EQ(page::rgb(back.pixels.back()), test::period_theme().colours.accent);
  EXPECT_EQ(decoded(files.at("deck-page-1.png")).width, 2480);
}

TEST(Png, HasALimit) {
  EXPECT_EQ(error_of([] { exported(output::write_png, alone(print(flowing({}))), {.dpi = 2000}); }).code,
            Code::limit);
}

TEST(Svg, DrawsTheSamePageAtItsTrueSize) {
  const page::Volume volume = print(sample_rules());
  const auto image = load_image(asset("file", exported(output::write_svg, alone(volume)).at("file.svg")));
  EXPECT_NEAR(image->natural_size.width.mm(), 210, 0.01);
  output::CairoPainter painter;
  const auto direct = output::rasterise(volume.pages[0].items, {}, 595, 841, painter).pixels;
  const auto by_svg =
      output::rasterise({page::Picture{image, {{}, {}, 210_mm, 297_mm}}}, {}, 595, 841, painter).pixels;
  double ink = 0, difference = 0;
  for (size_t n = 0; n < direct.size(); ++n) {
    ink += 1 - page::lightness(page::rgb(direct[n]));
    difference += page::lightness(page::rgb(direct[n])) - page::lightness(page::rgb(by_svg[n]));
  }
  EXPECT_LT(std::abs(difference), ink * 0.02);
}

TEST(Tts, SheetsHoldSixtyNineCardsAndTheObjectNamesEveryCopy) {
  const auto files = exported(output::write_tts, alone(print(sample_deck(70)), "deck"));
  const auto deck = nlohmann::json::parse(files.at("deck.json"))["ObjectStates"][0];
  ASSERT_EQ(deck["DeckIDs"].size(), 71U);
  EXPECT_EQ(deck["DeckIDs"][1], 100);
  EXPECT_EQ(deck["DeckIDs"][69], 168);
  EXPECT_EQ(deck["ContainedObjects"][70]["CardID"], 200);
  EXPECT_EQ(deck["ContainedObjects"][70]["Nickname"], "Card 69");
  const auto& sheet = deck["CustomDeck"]["1"];
  EXPECT_EQ(sheet["NumWidth"], 10);
  EXPECT_EQ(sheet["NumHeight"], 7);
  const page::Bitmap faces = decoded(files.at(sheet["FaceURL"]));
  EXPECT_LE(std::max(faces.width, faces.height), 4096);
  EXPECT_EQ(faces.pixels.front(), 0xFFFFFFFF);
  EXPECT_EQ(faces.pixels.back(), decoded(files.at(sheet["BackURL"])).pixels.back());
}

page::Volume two_counters() {
  const auto face = [](const char* title) { return card_face("counter", title, {1_in, 1_in}); };
  return print({.name = "Units",
                .body = doc::Pieces{.pieces = {{"Tank", face("8-6"), face("4-6"), 3}, {"Gun", face("2-2")}},
                                    .kind = doc::Pieces::Kind::counters}});
}

TEST(Png, CountersAlsoComeOneToAFileAsTheyAreCut) {
  const auto files = exported(output::write_png, alone(two_counters(), "set"), {.dpi = 50});
  using testing::Key;
  EXPECT_THAT(files,
              testing::ElementsAre(Key("set-counter-1-back.png"), Key("set-counter-1.png"),
                                   Key("set-counter-2.png"), Key("set-page-1.png"), Key("set-page-2.png")));
  EXPECT_EQ(decoded(files.at("set-counter-2.png")).width, 50);
}

TEST(Tts, EachCounterIsATileOfItsOwnSizeInAPlaceOfItsOwn) {
  const auto files = exported(output::write_tts, alone(two_counters(), "set"));
  const auto tiles = nlohmann::json::parse(files.at("set.json"))["ObjectStates"];
  std::set<std::pair<double, double>> places;
  for (const auto& tile : tiles) {
    EXPECT_EQ(tile["Name"], "Custom_Tile");
    EXPECT_EQ(tile["Transform"]["scaleX"], 0.5);
    places.emplace(tile["Transform"]["posX"], tile["Transform"]["posZ"]);
    for (const char* side : {"ImageURL", "ImageSecondaryURL"})
      EXPECT_EQ(decoded(files.at(tile["CustomImage"][side])).width, 600);
  }
  EXPECT_EQ(places.size(), 4U);
  EXPECT_EQ(tiles[2]["CustomImage"]["ImageSecondaryURL"], "set-tile-1-back.png");
  EXPECT_EQ(tiles[3]["Nickname"], "Gun");
}

}  // namespace
}  // namespace muster::test

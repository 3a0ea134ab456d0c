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

}  // namespace
}  // namespace muster::test

#include "support/printing.h"

namespace muster::doc {
namespace {

using testing::HasSubstr;

Document deck_of(const theme::Theme& theme, const Face& face) {
  return {.body = Pieces{.pieces = {{.name = "test",
                                     .front = std::make_shared<const Drawing>(draw_face(theme, face))}}}};
}

Face text_card(const std::string& text) {
  return {.size = {2.5_in, 3.5_in},
          .fields = {{"title", Text("Ambush")}, {"text", Text(text)}},
          .name = "card 'Ambush'"};
}

TEST(Templates, EveryFieldFitsInsideTheSafeZoneAtEveryCardSize) {
  for (const char* name : {"period", "modern", "ink-saver"}) {
    Diagnostics diagnostics;
    const theme::Theme theme = theme::load_theme(name, {}, *system::machine().own, {}, diagnostics);
    for (const auto& [size_name, size] : theme.card_sizes) {
      for (const char* layout : {"card", "unit", "back"}) {
        SCOPED_TRACE(std::string(name) + " " + size_name + " " + layout);
        Face face{.layout = layout, .size = size};
        for (const std::string& field : fields_of(theme, layout)) {
          const bool is_icon = field == "icon" || field == "side_emblem",
                     is_number = field == "value" || field == "corner_index";
          if (field != "image")
            face.fields[field] = Text(is_icon ? "star" : is_number ? "12" : "Gypsy " + field);
        }
        if (face.fields.contains("icon_credit"))
          face.fields["icon_credit"] = Text("Icons: game-icons.net, CC BY 3.0");
        const page::Volume volume = test::print(deck_of(theme, face), {.theme = name});
        test::expect_clean(volume, 2.5_mm);
        const auto words = test::words_on(*volume.cards.at(0).front);
        EXPECT_GE(words.size(), face.fields.size() - 1 - face.fields.count("side_emblem"));
        const Rect safe = Rect{{}, {}, size.width, size.height}.inset(page::safe_margin);
        for (const auto& run : words) EXPECT_TRUE(safe.contains(run.box)) << run.text;
      }
    }
  }
}

TEST(Templates, AHalfInchCounterHoldsASymbolALabelAndTwoValues) {
  const Face face{.layout = "counter",
                  .size = {0.5_in, 0.5_in},
                  .fields = {{"icon", Text("cavalry")},
                             {"label", Text("A Troop")},
                             {"bottom_left", Text("4")},
                             {"bottom_right", Text("12")}}};
  const page::Volume volume = test::print(deck_of(test::period_theme(), face));
  test::expect_clean(volume, 2.5_mm);
  EXPECT_EQ(page::plain_text(page::Page{.items = *volume.cards[0].front}), "4 12 A Troop");
}

TEST(Templates, TextShrinksToAFloorAndThenNamesTheCard) {
  const auto smallest_size = [](const std::string& text) {
    const page::Volume volume = test::print(deck_of(test::period_theme(), text_card(text)));
    return test::words_on(*volume.cards[0].front).back().size;
  };
  const std::string twice = test::prose + test::prose;
  EXPECT_LT(smallest_size(twice), smallest_size("Short"));
  EXPECT_GE(smallest_size(twice), 6.5_pt);
  const Diagnostic finding =
      test::only_finding(deck_of(test::period_theme(), text_card(twice + twice + twice)));
  EXPECT_EQ(finding.code, Code::overflow);
  EXPECT_THAT(finding.message, HasSubstr("card 'Ambush'"));
}

TEST(Templates, AKitsOwnPlacesItsPartsAndLeavesOutMissingFields) {
  const test::PrintOptions options{.kit = test::kit_with({{"templates/own.toml", R"(size = "50 mm"
parts = [{ text = "Cost {cost}", right = "5 mm", top = "50%", height = "10 mm", align = "right" },
         { text = "Range {range}" }, { text = "Free", unless = "cost" }])"}})};
  Diagnostics diagnostics;
  const theme::Theme theme =
      theme::load_theme("period", {}, *system::machine().own, options.kit, diagnostics);
  const page::Volume volume = test::print(
      deck_of(theme, {.layout = "own", .size = {100_mm, 100_mm}, .fields = {{"cost", Text("+1")}}}), options);
  const page::Page card{.items = *volume.cards[0].front};
  EXPECT_EQ(page::plain_text(card), "Cost +1");
  EXPECT_NEAR(test::words_at(card, "+1").box.right().mm(), 90, 0.01);
  EXPECT_NEAR(test::words_at(card, "+1").box.centre().y.mm(), 60, 0.6);
}

TEST(Templates, UnknownNamesGetAGuess) {
  EXPECT_THAT(test::error_of([] { draw_face(test::period_theme(), {.layout = "unti"}); }).hint.text,
              HasSubstr("unit"));
  Face face = text_card("Text");
  face.fields["icon"] = Text("skul");
  EXPECT_THAT(test::only_finding(deck_of(test::period_theme(), face)).hint.text, HasSubstr("skull"));
}

}  // namespace
}  // namespace muster::doc

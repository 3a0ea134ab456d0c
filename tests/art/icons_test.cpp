#include "art/die_shapes.h"
#include "art/icon_set.h"
#include "support/kits.h"

namespace muster::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string black_pin =
    R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><path d="M10 20 2 0h16z"/></svg>)";
const std::string set_credit = "Icons: game-icons.net, CC BY 3.0";

bool has_fill(const page::Page& page, page::Colour colour, size_t corners) {
  bool found = false;
  page::for_each_item(page.items, [&](const page::Item& item, const page::Transform&) {
    const auto* shape = std::get_if<page::Shape>(&item);
    found = found || (shape != nullptr && shape->fill == colour && shape->path.points().size() == corners);
  });
  return found;
}

TEST(IconSet, HasEveryIconWithinItsBox) {
  const art::IconSet set(system::machine().own);
  const Rect box{10_pt, 20_pt, 512_pt, 512_pt};
  ASSERT_EQ(set.names().size(), 4137U);
  for (const std::string& name : set.names()) {
    const Rect bounds = set.outline(name, box).value().bounds();
    ASSERT_TRUE(bounds.width + bounds.height > 400_pt && box.inset(-700_pt).contains(bounds)) << name;
  }
}

TEST(IconSet, KeepsAnOutlineToAQuarterOfAUnit) {
  const page::Path glasses =
      art::IconSet(system::machine().own).outline("3D glasses", {{}, {}, 512_pt, 512_pt}).value();
  EXPECT_EQ(glasses.points()[0], (Point{176_pt, 80_pt}));
  EXPECT_NEAR(glasses.points()[1].x.pt(), 39.36, 0.25);
  EXPECT_EQ(glasses.points()[1].y, 247_pt);
}

TEST(IconSet, IsCreditedOnlyWhereItPrints) {
  PrintedKit kit(R"(sides.red = {}
                    rules = [{ text = "{{ icon skull }}" }, { text = "{{ icon crossed-swords }}", audience = "red" }]
                    counters.c.pieces = [{ icon = "game-icons:anchor" }]
                    decks.d.cards = [{ title = "A", icon = "musket" }, { title = "B", icon = "flag" }])");
  EXPECT_THAT(kit.text("public/rulebook"), Not(HasSubstr("game-icons")));
  EXPECT_THAT(kit.text("red/rulebook"), HasSubstr(set_credit));
  EXPECT_THAT(kit.text("public/counters-c"), HasSubstr(set_credit));
  const std::vector<page::Card>& cards = kit.volume("public/deck-d").cards;
  EXPECT_THAT(page::plain_text(page::Page{.items = *cards[0].front}), HasSubstr(set_credit));
  EXPECT_EQ(page::plain_text(page::Page{.items = *cards[1].front}), "B");
}

TEST(IconSet, OffersNamesThatHaveTheWordTyped) {
  const Diagnostics findings = MemoryKit(
                                   "rules = [{ text = '{{ icon cavalryman }} {{ icon powder-k }} {{ icon "
                                   "bagpipe }} {{ icon horse }}' }]")
                                   .workspace.check();
  ASSERT_EQ(findings.all().size(), 4U);
  EXPECT_EQ(findings.sorted()[2].hint.text, "did you mean 'bagpipes'?");
  EXPECT_THAT(findings.sorted()[3].hint.text, HasSubstr("horse-head"));
}

TEST(OwnIcon, TakesTheColourOfItsPlaceIfItIsBlack) {
  PrintedKit kit(
      FileMap{{"pin.svg", black_pin},
              {"kit.toml", R"(icons = { pin = "pin.svg", skull = { file = "pin.svg", credit = "Art: Ann" } }
                                         decks.d.cards = [{ icon = "Pin", colour = "#123456" }]
                                         rules = [{ text = "{{ icon skull }}" }])"}});
  EXPECT_TRUE(has_fill(kit.first_page("public/deck-d"), page::rgb(0x123456), 3));
  EXPECT_THAT(kit.text("public/rulebook"), AllOf(HasSubstr("Art: Ann"), Not(HasSubstr("game-icons"))));
}

TEST(OwnIcon, ThatIsSecretCannotPrintInTheOpen) {
  EXPECT_THAT(
      findings_of(
          {{"pin.svg", black_pin},
           {"kit.toml",
            "icons.pin = { file = 'pin.svg', audience = 'umpire' }\nrules = [{ text = '{{ icon pin }}' }]"}}),
      ElementsAre(HasSubstr("secret-leak 2:")));
}

TEST(Cards, RepeatAShortValueInTheirTopCorner) {
  PrintedKit kit("decks.d.cards = [{ title = 'Raid', value = 12 }, { title = 'Rest', value = 120 }]");
  const std::vector<page::Card>& cards = kit.volume("public/deck-d").cards;
  EXPECT_EQ(page::plain_text(page::Page{.items = *cards[0].front}), "12 12 Raid");
  EXPECT_EQ(page::plain_text(page::Page{.items = *cards[1].front}), "120 Rest");
}

TEST(Dice, EachHaveTheirOwnOutline) {
  for (const auto& [sides, corners] : {std::pair(4, 3U), {10, 4U}, {12, 5U}, {20, 6U}})
    EXPECT_EQ(art::die_shape(sides, 10_pt, 4_pt).outline.points().size(), corners) << sides;
  EXPECT_GT(art::die_shape(100, 10_pt, 20_pt).size.width, 20_pt);
}

}  // namespace
}  // namespace muster::test

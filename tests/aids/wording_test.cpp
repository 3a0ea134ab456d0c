#include "aids/quotes.h"
#include "base/strings.h"
#include "support/kits.h"

namespace muster::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string rulebook_of(const std::string& toml) { return PrintedKit(toml).text("public/rulebook"); }

TEST(Quotes, TellSpeechFromMeasurements) {
  EXPECT_EQ(aids::curled(R"("Move 6", he said: 6" or 2½" on a 6' table, in the 1770's 'at 5')"),
            "“Move 6”, he said: 6″ or 2½″ on a 6′ table, in the 1770’s ‘at 5’");
  EXPECT_EQ(aids::Quotes("de-AT").curl(R"("Halt" bei 6")"), "„Halt“ bei 6″");
  EXPECT_EQ(aids::Quotes("ru").curl(R"("Стой")"), "«Стой»");
}

TEST(Quotes, AreCurledInNamesAndCellsToo) {
  const PrintedKit kit(R"(
    kit = { title = "Smugglers' Cove", subtitle = "It's dark" }
    sides.red.title = "King's men"
    units.crew = { side = "red", figures = ["O'Hara"], stats = { reach = '6"' } }
    tables.fate = { title = "Fate's hand", roll = "d2", rows = [[1, "Can't move"], [2, 'Back 6"']] }
    decks.night = { back = true, cards = [{ title = "Dog's bark" }] }
  )");
  for (const auto& [name, volume] : kit.volumes())
    EXPECT_EQ(kit.text(name).find_first_of("'\""), std::string::npos) << kit.text(name);
  EXPECT_THAT(kit.text("public/rulebook"), HasSubstr("Smugglers’ Cove"));
}

TEST(Formulas, AreNamedWhereNoRuleIntroducesThem) {
  const std::string ratio = R"(procedures.ratio = { title = "Battle odds", steps = "1", formula = "A to D" }
  )";
  EXPECT_THAT(rulebook_of(ratio), HasSubstr("Battle odds A to D"));
  EXPECT_THAT(rulebook_of(ratio + R"(rules = [{ title = "Combat", text = "{{ show ratio }}" }])"),
              Not(HasSubstr("Battle odds")));
}

TEST(OddsLabels, NameAUnitByItsTitleAndALoneFigureOnce) {
  const PrintedKit kit(R"(
    unit_types.foot = { title = "Line infantry", stats = { skill = 4 } }
    odds.hit = { of = "d6 >= u.skill", rows = "u in [unit_types.foot]" }
    odds.six = { of = "d6 == 6" }
  )");
  EXPECT_THAT(kit.text("public/odds"), HasSubstr("Line infantry 50%"));
  EXPECT_THAT(kit.text("public/odds"), HasSubstr("Chance 17%"));
  EXPECT_THAT(kit.text("public/odds"), Not(HasSubstr("Chance Chance")));
}

TEST(ReferenceBlocks, NameWhatTheyShowAboveItAndOnlyOnce) {
  const PrintedKit kit(R"(
    kit.marks = "everywhere"
    modifiers.aim = { title = "Aiming", entries = [{ id = "cover", add = -1 }] }
    tables.march = { title = "Marching", origin = "invented", rows = [["Foot", 6]] }
    references.card.blocks = [
      { title = "Shooting", text = "{{ show aim }}" },
      { title = "Marching", text = "{{ show march }}" },
    ]
  )");
  const page::Page& card = kit.first_page("public/reference-card");
  EXPECT_LT(words_at(card, "Aiming").box.y, words_at(card, "Cover").box.y);
  EXPECT_THAT(page::plain_text(card), Not(HasSubstr("Marching")));
  EXPECT_THAT(page::plain_text(card), testing::ContainsRegex("MARCHING ?‡"));
}

TEST(DataSheets, ListFiguresOnlyWhereTheyDiffer) {
  const std::string sheets = PrintedKit(R"(
    sides.red = {}
    units.gun = { side = "red", figures = [{ count = 5, weight = 3 }] }
  )")
                                 .text("red/sheets");
  EXPECT_THAT(sheets, HasSubstr("Strength 15"));
  EXPECT_THAT(sheets, Not(HasSubstr("Counts as")));
}

}  // namespace
}  // namespace muster::test

// What an aid says of the game comes from the game, and not from how its text happens to read.
#include "support/kits.h"

namespace muster::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(OrderOfBattle, FoldsOnlyCopiesOfOneUnit) {
  const PrintedKit kit(R"(
    sides.a = {}
    units.x = { side = "a", title = "Panzer 3" }
    units.y = { side = "a", title = "Panzer 4" }
    units.wagon = { side = "a", count = 3, origin = "invented" }
  )");
  EXPECT_THAT(kit.text("a/sheets"), AllOf(HasSubstr("Panzer 3 1 Panzer 4 1"), HasSubstr("Wagon 1–3 3 × 1")));
}

TEST(PackingList, HasTheDiceThatAreRolled) {
  const PrintedKit kit(R"(
    constants.sides_of = 8
    tables.hurt = { roll = "d66", rows = [["11-36", "none"], ["41-66", { roll = "d4" }]] }
    procedures.p = { steps = 'if count(2, d(sides_of) > 3) > 0 and chance(10%) { "to grid d12" } else { "stay" }', formula = "x" }
    scenarios.s = {}
  )");
  EXPECT_THAT(kit.text("umpire/packing-s"), AllOf(HasSubstr("d4 1 d6 2 d8 2 d100 1"), Not(HasSubstr("d12"))));
}

TEST(Placeholders, PrintAUnitByItsTitleAndAnyOtherRecordWhole) {
  const PrintedKit kit(R"(
    constants.escort = { title = "Escort", figures = 4 }
    sides.a.title = "Allies"
    units.foot = { side = "a", title = "Foot Guards" }
    rules = [{ text = "{{ escort }}; {{ [units.foot, sides.a] }}." }]
  )");
  EXPECT_THAT(kit.text("public/rulebook"), HasSubstr("figures 4, title Escort; Foot Guards, Allies."));
}

TEST(Secrecy, PassesToASubsectionUnlessThatWidensIt) {
  const PrintedKit kit(R"(
    rules = [
      { title = "Open", text = "Walk." },
      { title = "Mines", audience = "umpire" },
      { title = "Fuses", level = 2 },
      { title = "Matches", level = 3 },
      { title = "Craters", level = 2, audience = "public" },
      { title = "Firing" },
      { title = "Range", level = 2 },
    ]
  )");
  EXPECT_THAT(kit.text("public/rulebook"), AllOf(HasSubstr("Craters"), HasSubstr("Range"),
                                                 Not(HasSubstr("Fuses")), Not(HasSubstr("Matches"))));
  EXPECT_THAT(kit.text("umpire/rulebook"), AllOf(HasSubstr("Fuses"), HasSubstr("Matches")));
}

TEST(Secrecy, PassesToAFigureThatRestatesAStat) {
  const PrintedKit kit(R"(
    sides.a = {}
    unit_types.t.stats = { nerve = { value = 1, audience = "umpire" } }
    units.u = { side = "a", type = "t", figures = [{ stats = { nerve = 777 } }, { stats = { nerve = { value = 888, audience = "a" } } }] }
  )");
  EXPECT_THAT(kit.text("a/sheets"), AllOf(HasSubstr("888"), Not(HasSubstr("777"))));
  EXPECT_THAT(kit.text("umpire/sheets-a"), HasSubstr("777"));
}

}  // namespace
}  // namespace muster::test

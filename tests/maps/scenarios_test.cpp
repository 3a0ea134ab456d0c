#include "support/kits.h"

namespace muster::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Raid : public testing::Test {
 protected:
  PrintedKit kit{read_file(MUSTER_SOURCE_DIR "/tests/maps/raid.toml")};
};

TEST_F(Raid, EveryHandoutHasTheCommonPartsOnOnePage) {
  for (const std::string audience : {"public", "red", "blue", "scout"}) {
    SCOPED_TRACE(audience);
    EXPECT_THAT(kit.text(audience + "/handout-raid"),
                AllOf(HasSubstr("The Copse"), HasSubstr("Raiders are coming."),
                      HasSubstr("Blue sets up first."), HasSubstr("It is dark."), HasSubstr("Six turns."),
                      HasSubstr("Shots land 50% of the time."), HasSubstr("The barn burns 3")));
    const page::Volume volume = kit.volume(audience + "/handout-raid");
    EXPECT_EQ(volume.pages.size(), 1U);
    expect_clean(volume, 5_mm);
  }
}

TEST_F(Raid, ASideReadsOnlyItsOwnOrdersForceAndScores) {
  EXPECT_THAT(kit.text("red/handout-raid"),
              AllOf(HasSubstr("Burn the barn."), HasSubstr("Section 1–3 Rifles 3 × 8"),
                    HasSubstr("Reserve Rifles 5 Turn 3"), Not(HasSubstr("Hold")), Not(HasSubstr("Pickets")),
                    Not(HasSubstr("prisoner"))));
  EXPECT_THAT(kit.text("blue/handout-raid"),
              AllOf(HasSubstr("Hold the copse."), HasSubstr("Pickets 4 The Copse"), HasSubstr("A prisoner 2"),
                    Not(HasSubstr("Burn")), Not(HasSubstr("Reserve")), Not(HasSubstr("well"))));
}

TEST_F(Raid, APlayerAlsoReadsWhatTheSideDoes) {
  EXPECT_THAT(kit.text("scout/handout-raid"),
              AllOf(HasSubstr("The well is dry."), HasSubstr("Hold the copse.")));
}

TEST_F(Raid, TheUmpireIsToldWhoseOrdersAreWhose) {
  EXPECT_THAT(lower_case(kit.text("umpire/handout-raid")),
              AllOf(HasSubstr("orders red burn the barn."), HasSubstr("orders blue hold the copse."),
                    HasSubstr("rumour scout the well is dry.")));
}

TEST_F(Raid, OnlyTheUmpireGetsPackingLists) {
  EXPECT_THAT(kit.files_with("packing"), testing::ElementsAre("umpire/packing-march", "umpire/packing-raid"));
}

TEST_F(Raid, ThePackingListCountsFiguresTerrainAndDice) {
  EXPECT_THAT(
      kit.text("umpire/packing-raid"),
      AllOf(HasSubstr("Red: Rifles 5 + 3 × 8 29"), HasSubstr("Blue: Pickets 4"), HasSubstr("Woods 2"),
            HasSubstr("Wall 21″"), HasSubstr("d6 2 d10 1"), Not(HasSubstr("d8")), HasSubstr("A lantern")));
}

TEST(PackingList, CountsTheSheetsOfAForm) {
  EXPECT_THAT(PrintedKit("forms.news = { lines = 3, sheets = 8 }\nscenarios.s = {}").text("umpire/packing-s"),
              HasSubstr("public/form-news.pdf paper 8"));
}

TEST_F(Raid, ThePackingListGivesEachFileItsStockAndCopies) {
  EXPECT_THAT(kit.text("umpire/packing-raid"),
              AllOf(HasSubstr("public/reference-card.pdf card 3"), HasSubstr("red/handout-raid.pdf paper 1"),
                    HasSubstr("red/counters-mines.pdf card 1"), HasSubstr("umpire/counters-events.pdf"),
                    HasSubstr("red/form-plan.pdf"), HasSubstr("scout/map-farm.pdf")));
}

TEST_F(Raid, ThePackingListLeavesOutSpareCopiesAndOtherScenarios) {
  const std::string list = kit.text("umpire/packing-raid");
  for (const char* spare :
       {"umpire/counters-mines", "umpire/form-plan", "blue/handout", "public/handout", "march", "county"})
    EXPECT_THAT(list, Not(HasSubstr(spare)));
}

TEST_F(Raid, ACampaignNeedsNoModels) {
  EXPECT_THAT(kit.text("umpire/packing-march"),
              AllOf(HasSubstr("public/map-county.pdf"), Not(HasSubstr("Rifles")), Not(HasSubstr("Woods"))));
}

}  // namespace
}  // namespace muster::test

// Rosters from army builders, and armies from workbooks.
#include "support/kits.h"
#include "support/zip.h"

namespace muster::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string example(const std::string& name) {
  return read_file(MUSTER_SOURCE_DIR "/tests/fuzz/cases/roster/" + name);
}

FileMap kit_with(const std::string& name, const std::string& bytes) {
  return {{"kit.toml", "rosters.list.file = '" + name + "'\n"}, {name, bytes}};
}

std::string printed(const std::string& name, const std::string& bytes) {
  return PrintedKit(kit_with(name, bytes)).lines("public/roster-list");
}

TEST(ImportedRoster, CountsEachCostOnceAndLosesNothing) {
  EXPECT_THAT(printed("list.ros", example("patrol.ros")),
              AllOf(HasSubstr("135 of 150 pts · Ponds & Pikes · Vanguard · 2 Luck"), HasSubstr("Banner [5]"),
                    HasSubstr("Core · 60 pts"), HasSubstr("5 × Pikeman (Helmet)"), HasSubstr("Old Grey"),
                    HasSubstr("Needs a new base."), HasSubstr("Early risers: Always moves first.")));
}

TEST(ImportedRoster, PutsAUnitsOwnLineFirstAndASharedRuleOnce) {
  const std::string text = printed("list.ros", example("patrol.ros"));
  EXPECT_LT(text.find("Body|Move|Save|Pikeman"), text.find("Weapon|Reach|Harm"));
  EXPECT_THAT(text, HasSubstr("Wet: Ignores ponds."));
  EXPECT_EQ(text.find("Ignores ponds."), text.rfind("Ignores ponds."));
}

TEST(ImportedRoster, KeepsTextAsText) {
  EXPECT_THAT(printed("list.ros", example("patrol.ros")),
              AllOf(HasSubstr("2*d6*2"), HasSubstr("Roll {{ d6 }} for each <b>fish</b> in [reach](x).")));
}

TEST(ImportedRoster, IsTheSameInAZip) {
  EXPECT_EQ(printed("list.rosz", zip_of({{"Dawn patrol.ros", example("patrol.ros")}})),
            printed("list.ros", example("patrol.ros")));
}

TEST(ImportedRoster, ReadsJsonAndItsMarks) {
  EXPECT_THAT(printed("list.json", example("patrol.json")),
              AllOf(HasSubstr("70 pts"), HasSubstr("|6|"), HasSubstr("Stab: Hits Fish twice.")));
  EXPECT_THAT(printed("list.json", replace_all(example("patrol.json"), "\"Vanguard\"", "null")),
              Not(HasSubstr("null")));
}

TEST(ImportedRoster, WarnsOfAWrongTotalAndRefusesACatalogue) {
  EXPECT_THAT(findings_of(kit_with("list.ros", replace_all(example("patrol.ros"), "135.0", "140.0"))),
              ElementsAre(HasSubstr("says 140 points, but what it holds comes to 135")));
  EXPECT_THAT(findings_of(kit_with("list.ros", "<catalogue/>")), ElementsAre(HasSubstr("catalogue")));
}

TEST(ImportedRoster, RepeatsAUnitsNameWhereItsSheetGoesOn) {
  std::string rules;
  for (int n = 0; n < 70; ++n)
    rules += "<rule name='Rule " + std::to_string(n) + "'><description>Applies.</description></rule>";
  const std::string text = printed(
      "list.ros", replace_all(example("patrol.ros"), "<rule name=\"Stab\">", rules + "<rule name='Stab'>"));
  EXPECT_THAT(text, testing::ContainsRegex("Applies\\.\\|Old Grey.*Rule 69: Applies"));
}

TEST(ImportedRoster, CanBeSecret) {
  FileMap files = kit_with("list.ros", example("patrol.ros"));
  files["kit.toml"] += "rosters.list.audience = ['red']\nsides.red = {}\nsides.blue = {}\n";
  EXPECT_THAT(PrintedKit(files).files_with("roster-"), ElementsAre("red/roster-list", "umpire/roster-list"));
}

TEST(WorkbookRows, TakeNoWordAmongNumbersForAFiguresName) {
  EXPECT_THAT(
      findings_of({{"kit.toml", "units.file = 'army.csv'"}, {"army.csv", "Name,Models\nA,4\nB,n/a\nC,2\n"}}),
      ElementsAre("type 3:3 'n/a' is not a number of figures"));
}

TEST(WorkbookRows, PrintAsShownAndCountAsStored) {
  const PrintedKit kit(
      FileMap{{"kit.toml", R"(units = { file = "army.ods", sheet = "units" }
                      rules = [{ title = "A", text = "Twice is {{ 2 * units.gun.to_hit }}." }])"},
              {"army.ods", read_file(MUSTER_SOURCE_DIR "/tests/input/workbooks/untidy.ods")}});
  EXPECT_THAT(kit.lines("public/sheets"),
              AllOf(HasSubstr("+1|25%|0101"), HasSubstr("4+"), Not(HasSubstr("draft"))));
  EXPECT_THAT(kit.text("public/rulebook"), HasSubstr("Twice is 8."));
}

}  // namespace
}  // namespace muster::test

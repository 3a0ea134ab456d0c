// Weapons, abilities, factions, rosters and chains of command, from TOML and from spreadsheets.
#include "support/kits.h"

namespace muster::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const std::string army = R"x(
abilities.tough = { inputs = ["x"], text = "Falls after {{ x }} wounds, or {{ 2 * x }} in cover." }
abilities.deadly = { inputs = ["x"], text = "Does {{ x }} wounds." }
abilities.spare = { text = "Unused." }
weapons.cannon = { title = "Battle cannon", stats = { range = 36, shots = 2 }, abilities = ["Deadly(3)"] }
weapons.repeater.stats = { range = 24, shots = 4 }
weapons.flamer.stats = { range = 9, shots = 3 }
factions.compact = {}
[unit_types.tank]
faction = "compact"
points = 180
keywords = ["Support"]
weapons = ["Battle cannon", "2 x Repeater"]
abilities = ["Tough(12)"]
options = [{ id = "flamer", replaces = "Repeater", with = "Flamer", points = 10, max = 2 }]
[unit_types.line]
faction = "compact"
figures = 5
points = "figures * 10 + sum([weapons[1].shots])"
keywords = "Core"
weapons = "Repeater"
[rosters.patrol]
faction = "compact"
max_points = 750
limits = { Core = "2+", Support = "0-1" }
print = ["sheets", "summary", "cards"]
units = [{ type = "tank", take = ["flamer"] }, { type = "line", count = 2 }]
[sides.red]
roster = "patrol"
)x";

std::string answer(const FileMap& files, const std::string& steps) {
  const auto odds = MemoryKit(files).workspace.odds(steps);
  return odds.value ? lang::to_text(*odds.value->distribution.certain())
                    : muster::render(odds.findings.all().at(0));
}

std::vector<std::string> faults_with(const std::string& from, const std::string& to) {
  return findings_of({{"kit.toml", replace_all(army, from, to)}});
}

TEST(Rosters, PrintTheirPointsUpgradesAndOnlyTheAbilitiesInUse) {
  const std::string sheets = PrintedKit(army).lines("public/roster-patrol");
  EXPECT_THAT(sheets, AllOf(HasSubstr("298 of 750 pts · Compact · Core 2 (2+) · Support 1 (0–1)"),
                            HasSubstr("Battle cannon|36|2|Deadly(3)|Repeater|24|4|Flamer|9|3|"),
                            HasSubstr("Tough(12): Falls after 12 wounds, or 24 in cover."),
                            HasSubstr("Flamer in place of Repeater"),
                            HasSubstr("Tough(X): Falls after X wounds, or 2 × X in cover."),
                            Not(HasSubstr("Unused"))));
}

TEST(Rosters, GiveLikeUnitsOneProfileAndEachItsBoxes) {
  const PrintedKit kit(army);
  EXPECT_THAT(kit.lines("public/roster-patrol"), AllOf(HasSubstr("2 × Line|"), HasSubstr("Unit 1|Unit 2")));
  EXPECT_EQ(kit.volume("public/roster-patrol-summary").pages.size(), 1U);
  EXPECT_THAT(kit.lines("public/roster-patrol-cards"), HasSubstr("Support · Figures 1|190 pts"));
  EXPECT_THAT(kit.lines("red/sheets"), HasSubstr("298 of 750"));
}

TEST(Rosters, AreHeldToTheirLists) {
  EXPECT_THAT(faults_with("count = 2", "count = 1"),
              ElementsAre(HasSubstr("patrol has 1 Core unit, and needs at least 2")));
  EXPECT_THAT(faults_with(R"(["flamer"])", R"(["3 x flamer"])"),
              ElementsAre(HasSubstr("takes 'flamer' more than 2 times")));
  EXPECT_THAT(faults_with(R"(replaces = "Repeater")", R"(replaces = "3 x Repeater")"),
              ElementsAre(HasSubstr("no Repeater left")));
  EXPECT_THAT(faults_with("{ Core =", "{ Cor ="),
              ElementsAre(HasSubstr("no unit type has the keyword 'Cor'")));
  EXPECT_THAT(faults_with("[unit_types.line]\nfaction = \"compact\"",
                          "[factions.b]\n[unit_types.line]\nfaction = \"b\""),
              ElementsAre(HasSubstr("'Line' is of the faction 'b'")));
}

TEST(Names, ThatAreMisspeltGetASuggestion) {
  const auto hint = [](const std::string& from, const std::string& to) {
    return MemoryKit(replace_all(army, from, to).c_str()).workspace.check().all().at(0).hint.text;
  };
  EXPECT_EQ(hint(R"(["Battle cannon",)", R"(["Batle cannon",)"), "did you mean 'Battle cannon'?");
  EXPECT_EQ(hint("Tough(12)", "Tuogh(12)"), "did you mean 'tough'?");
  EXPECT_EQ(hint("Tough(12)", "Tough"), "write Tough(x)");
  EXPECT_EQ(hint(R"(["flamer"])", R"(["flamr"])"), "did you mean 'flamer'?");
  EXPECT_EQ(hint("[sides.red]", "[[examples]]\nof = 'has(unit_types.tank, \"Tuogh\")'\n[sides.red]"),
            "did you mean 'Tough'?");
}

TEST(Steps, ReadWeaponsAbilitiesAndRosters) {
  EXPECT_EQ(answer({{"kit.toml", army}}, R"(t = rosters.patrol.units[1]; n = 0
    for w in t.weapons { n += w.count * w.shots * max(1, rating(w, "deadly")) }
    [n, rating(t, "Tough"), has(t, "Support"), has(t, "Core"), rosters.patrol.points, sides.red.units, units.red_line_2.points])"),
            "[13, 12, true, false, 298, 3, 54]");
}

TEST(Steps, KeepAKitsOwnNames) {
  EXPECT_THAT(
      PrintedKit("constants.weapons = 7\nunits.u = { keywords = 'Core', text = 'Has {{ weapons }}.' }")
          .lines("public/sheets"),
      HasSubstr("Has 7."));
}

TEST(Axes, RunOverTypesInTheirOwnOrder) {
  EXPECT_THAT(PrintedKit(army + "[odds.m]\nof = 'a.figures * w.shots'\nrows = 'a in unit_types'\ncolumns = "
                                "'w in weapons'\nplaces = 0")
                  .lines("public/odds"),
              HasSubstr("Battle cannon|Repeater|Flamer|Tank|2|4|3|Line|10|20|15"));
}

TEST(Factions, ListTheirTypesWithOptions) {
  const PrintedKit kit(army);
  EXPECT_THAT(
      kit.lines("public/army-compact"),
      AllOf(HasSubstr("Support|Tank|180 pts"), HasSubstr("Flamer in place of Repeater, up to 2 times|+10"),
            HasSubstr("Core|Line|54 pts")));
  EXPECT_THAT(kit.lines("public/rulebook"), HasSubstr("Spare: Unused."));
}

TEST(Secrets, ARosterCannotShowASecretOption) {
  EXPECT_THAT(faults_with("max = 2", "max = 2, audience = 'red'"), ElementsAre(StartsWith("secret-leak")));
  EXPECT_THAT(faults_with("weapons.flamer.stats", "weapons.flamer.audience = 'red'\nweapons.flamer.stats"),
              ElementsAre(StartsWith("secret-leak")));
}

const FileMap from_rows = {
    {"kit.toml", R"(
      abilities.file = "a.csv"
      weapons.file = "w.csv"
      [unit_types]
      file = "u.csv"
      faction = "f"
      columns = { weapons = ["{{ N1 }} x {{ W1 }}", "W2"] }
      options = { file = "o.csv" }
      extra = { faction = "f", points = 5 }
      [factions.f]
      [rosters.r]
      units = [{ type = "1/10e légère", take = "Add a sapper" }, "extra"])"},
    {"a.csv", "Rule,What it does\nLeader (X),\"Within X inches, X-rays fail.\"\nSlow,+ 1 to be hit\n"},
    {"w.csv", "Weapon;Range;AP;Abilities\nRifle;24;0;–\nGun;1,5;+1;Slow\n"},
    {"u.csv",
     "Name,Pts,Models,RoF,N1,W1,W2,Special rules\n1/10e "
     "Légère,100,4,2,3,Rifle,Gun,\"Leader(6),\nSlow\"\nMule,,,,,,,\n"},
    {"o.csv", "Unit,Option,Points,With\n1/10e légère,Add a sapper,12,Rifle\n"}};

TEST(Rows, AreItemsBesideThoseInToml) {
  EXPECT_THAT(PrintedKit(from_rows).lines("public/roster-r"),
              AllOf(HasSubstr("117 pts"),
                    HasSubstr("RoF|Points|2|112|Weapon|Range|AP|Abilities|4 × Rifle|24|0|Gun|1.5|+1|Slow"),
                    HasSubstr("Leader(6): Within 6 inches, X-rays fail.|Slow: + 1 to be hit")));
  EXPECT_EQ(
      answer(from_rows, "[unit_types.unit_1_10e_legere.rof, unit_types.mule.figures, weapons.gun.range]"),
      "[2, 1, 3/2]");
}

TEST(Rows, NameTheCellThatIsWrong) {
  FileMap files = from_rows;
  files["u.csv"] = replace_all(files["u.csv"], "Gun", "Gnu");
  EXPECT_THAT(findings_of(files), ElementsAre("unknown-name 2:30 there is no weapon 'Gnu'"));
  files = from_rows;
  files["kit.toml"] = replace_all(files["kit.toml"], "\"W2\"", "\"W3\"");
  EXPECT_THAT(findings_of(files), ElementsAre(HasSubstr("the spreadsheet has no column 'W3'")));
}

TEST(Rows, KeepAColumnThatTheKitReads) {
  const FileMap files = {{"kit.toml", "units.file = 'u.csv'\nstats.cost.suffix = ' gold'"},
                         {"u.csv", "Name,Cost,Qty\nA,7,2\n"}};
  EXPECT_EQ(answer(files, "[units.a_2.cost, units.a_2.points]"), "[7, 0]");
}

TEST(Rows, FollowAnEditAsAColdBuildWould) {
  MemoryKit warm(from_rows);
  render(warm.workspace);
  FileMap files = from_rows;
  for (const auto& [name, from, to] : {std::tuple("w.csv", "24", "30"),
                                       {"o.csv", "12", "15"},
                                       {"a.csv", "fail", "work"},
                                       {"u.csv", "RoF", "Shots"}}) {
    warm.replace(name, from, to);
    files[name] = replace_all(files[name], from, to);
    EXPECT_TRUE(render(warm.workspace).files == render(MemoryKit(files).workspace).files) << name;
  }
}

const std::string order_of_battle_csv =
    "Side,Player,Corps,Brigade,Battalion,Bases,Men\nFrench,Ney,I,A,1st,4,500\nFrench,Ney,I,B,2nd,5,"
    "600\nFrench,Soult,I,A,3rd,6,700\n";

TEST(Command, GivesEachPlayerTheirUnitsAndTheSideItsSubtotals) {
  const PrintedKit kit(FileMap{{"u.csv", order_of_battle_csv}, {"kit.toml", R"(
    sides.french = {}
    players = { ney.side = "french", soult.side = "french" }
    units = { file = "u.csv", columns = { title = "Battalion", figures = "Bases", formation = ["Corps", "Brigade"] } }
    counters.labels = { units = true, template = "label", per = "figure" })"}});
  const auto rows = [&](const char* aid) { return replace_all(kit.lines(aid), " ", ""); };
  EXPECT_THAT(rows("french/sheets"),
              HasSubstr("I|15|A|10|1st|Ney|4|500|3rd|Soult|6|700|B|5|2nd|Ney|5|600|Total|15"));
  EXPECT_THAT(rows("soult/sheets-soult"), AllOf(HasSubstr("3rd|6|700"), Not(HasSubstr("1st"))));
  EXPECT_THAT(rows("public/counters-labels"), StartsWith("1st|A|1st|A|1st|A|1st|A|2nd|B|"));
}

TEST(AFileAlone, IsAKit) {
  const auto text_of = [](const std::string& name, const std::string& content, const engine::AidName& aid) {
    return page::plain_text(
        *MemoryKit(FileMap{{name, content}}, {.kit = {.file = name}}).workspace.pages(aid).value.value());
  };
  EXPECT_THAT(text_of("army.csv", "Name,Move,Weapons\nScouts,8,\"Bow, Knife\"\n", {"public", "sheets"}),
              HasSubstr("Scouts Move 8 Weapon Bow Knife"));
  EXPECT_THAT(text_of("oob.csv", order_of_battle_csv, {"ney", "sheets-ney"}), HasSubstr("2nd"));
  EXPECT_THAT(text_of("x.csv", "Card,Effect\nFog,**No** fire\n", {"public", "deck-x"}),
              StartsWith("Fog No fire"));
  EXPECT_THAT(text_of("book.md", "# Moving\nSix.", {"public", "rulebook"}), HasSubstr("MOVING Six."));
}

TEST(Sheets, DropNoStatAndContinueWhenTall) {
  EXPECT_THAT(
      PrintedKit("units.u.stats = { a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7 }\ndecks.d.units = true")
          .lines("public/sheets"),
      HasSubstr("Unit|Figures|A|B|C|D|E|F|G|U|1|1|2|3|4|5|6|7"));
  EXPECT_THAT(
      PrintedKit("tracks.w = { per = 'figure', boxes = 3 }\nunits.levy = { figures = 60, tracks = 'w' }")
          .lines("public/sheets"),
      AllOf(HasSubstr("|30|Levy|Figure|W|31|"), HasSubstr("|60|")));
  EXPECT_THAT(PrintedKit("units.u.stats.arms = [{ name = 'Rifle', range = 24 }]").lines("public/sheets"),
              HasSubstr("Arms|Range|Rifle|24"));
}

TEST(Points, MayBeAStat) {
  const FileMap files = {{"kit.toml",
                          "stats.points.of = 'figures * 50'\nsides.red = {}\nunits.g = { side = 'red', "
                          "figures = 10, count = 2 }\n"
                          "examples = [{ title = 'Fair', of = 'sides.red.points <= 750', equals = true }]"}};
  EXPECT_THAT(findings_of(files), ElementsAre(HasSubstr("'Fair' fails, since 1000 <= 750 is false")));
  EXPECT_THAT(findings_of({{"kit.toml", "units.x = { figures = 4, stats = { figures = 9 } }"}}),
              ElementsAre(StartsWith("no-match")));
}

TEST(Print, FalseKeepsAnItemOrAColumnOffThePage) {
  const PrintedKit kit(R"(
    tables.hidden = { print = false, rows = [[1, "Zebra"]] }
    tables.part = { fields = ["move", "helper"], hide = "helper", rows = [["Foot", 6, "Zebra"]] }
    rules = [{ text = "{{ len([hidden(1)]) }}" }, { print = false, text = "Zebra" }]
    units.u = { print = false, title = "Zebra" }
    decks.d = { print = false, cards = ["Zebra"] }
    maps.m = { print = false, width = 5, height = 5 }
  )");
  EXPECT_THAT(kit.files_with(""), ElementsAre("public/reference", "public/rulebook"));
  EXPECT_THAT(kit.lines("public/rulebook"), AllOf(HasSubstr("Move|Foot|6"), Not(HasSubstr("Zebra"))));
}

TEST(Roster, SaysThatAUnitHasNoType) {
  EXPECT_THAT(findings_of({{"kit.toml", "rosters.patrol.units = [{ count = 2 }]"}}),
              ElementsAre(HasSubstr("needs 'type'")));
}

}  // namespace
}  // namespace muster::test

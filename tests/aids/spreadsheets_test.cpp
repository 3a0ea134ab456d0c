// A spreadsheet prints as it shows.
#include "support/kits.h"

namespace muster::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

FileMap deck(const std::string& csv, const std::string& keys = "") {
  return {{"kit.toml", "[decks.d]\nfile = 'c.csv'\n" + keys}, {"c.csv", csv}};
}

std::string cards_of(const std::string& csv, const std::string& keys = "") {
  return PrintedKit(deck(csv, keys)).lines("public/deck-d");
}

std::string table_of(const std::string& csv, const std::string& keys = "") {
  return PrintedKit(FileMap{{"kit.toml", "[tables.t]\nfile = 't.csv'\n" + keys}, {"t.csv", csv}})
      .lines("public/rulebook");
}

TEST(Cells, AnEmptyOnePrintsNothing) {
  EXPECT_THAT(
      cards_of("Name,Cost\nScouts,2\nFog,\n", "front = { title = '{{ name }}', value = '{{ cost }}' }"),
      StartsWith("2|2|Scouts|Fog|Kit"));
  EXPECT_THAT(cards_of("title,w1,w2,w3\nRifles,Rifle,Bayonet\nHounds,Fangs,\n",
                       "front.text = '{{ w1 }} {{ w2 }}{{ w3 }}'"),
              StartsWith("Rifles|Rifle Bayonet|Hounds|Fangs|Kit"));
}

TEST(Cells, AnEmptyOneTakesTheDefaultAndCountsAsNoughtInASum) {
  const std::string csv = "title,arm,a,b\nX,Pike,1,2\nY,,3,\n";
  EXPECT_THAT(
      cards_of(csv, "front = { arm = 'Fists', subtitle = '{{ arm }}', text = '{{ a + b }}/{{ b }}.' }"),
      StartsWith("X|Pike|3/2.|Y|Fists|3/.|"));
  EXPECT_THAT(cards_of(csv, "front.text = '{{ a + b }}'\n[constants]\nb = 10"), StartsWith("X|3|Y|13|"));
}

TEST(Cells, AStatThatAUnitLacksIsBlank) {
  EXPECT_THAT(PrintedKit(R"(
    sides.a = {}
    units = { foot = { side = "a", stats = { brigade = "First" } }, ship = { side = "a" } }
    decks.d = { units = true, template = "card", front = { band = "{{ brigade }}", text = "." } }
  )")
                  .lines("public/deck-d"),
              StartsWith("FIRST|Foot|.|Ship|.|"));
}

TEST(Cells, KeepTheirLineBreaksAndSigns) {
  for (const std::string cell :
       {"Move 6|Fire 2", "Roll 2*3 dice or 4*5 men", "+ 1 to hit", "- 1 to hit", "+ Fast|- Frail", "> 5 hits",
        "# of dice", "1940. The fall", "[Action]: Move", "D6*Might or D3*Wits", "-"}) {
    EXPECT_THAT(cards_of("title,text\nT,\"" + replace_all(cell, "|", "\n") + "\"\n"),
                StartsWith("T|" + cell + "|Kit"));
  }
  EXPECT_THAT(cards_of("title,text\nT,\"- **One**\n- Two\"\n"), StartsWith("T|•|One|•|Two|"));
}

TEST(Columns, AMappedOneIsJustLikeOneOfTheFieldsOwnName) {
  const std::string rows =
      "Scouts,\"**Fast.** Go.\n\nNever fire.\",3,teal,red,,dot.png,-1\nFog,,,,,umpire,,\n";
  const auto files = [&](const std::string& header, const std::string& front) {
    FileMap kit = deck(header + rows, front + "\n[sides.red]\n[[rules]]\ntext = '{{ show d }}'");
    kit["dot.png"] = read_file(MUSTER_SOURCE_DIR "/tests/findings/kits/dot.png");
    return render(MemoryKit(kit).workspace).files;
  };
  const FileMap own = files("title,text,count,colour,side,audience,image,value\n", "");
  ASSERT_TRUE(own.contains("umpire/deck-d.pdf"));
  EXPECT_TRUE(own == files("Card,Rules text,N,Hue,Army,Eyes,Art,Cost\n", R"(
    [decks.d.front]
    title = "{{ card }}"
    text = "{{ Rules text }}"
    count = "{{ n }}"
    colour = "{{ hue }}"
    side = "{{ army }}"
    audience = "{{ eyes }}"
    image = "./{{ art }}"
    value = "{{ cost }}")"));
}

TEST(Columns, KeepTheirMarkdownWithinOtherText) {
  EXPECT_THAT(cards_of("title,a,text2\nT,\"**Fast.**\n\nGo.\",hard_cover\n",
                       "front.text = '{{ a }} Then {{ text2 }}'"),
              StartsWith("T|Fast.|Go. Then hard_cover|"));
}

TEST(Columns, NameAndQtyNeedNoMappingUnlessTheKitReadsThem) {
  const std::string csv = "Name,Qty\nScouts,3\nFog,\n";
  EXPECT_THAT(cards_of(csv), StartsWith("Scouts|Scouts|Scouts|Fog|Kit"));
  EXPECT_THAT(cards_of(csv, "front.text = '{{ qty }} rounds'"), StartsWith("Scouts|3 rounds|Fog|rounds|"));
  FileMap kit = deck(csv, "template = 'own'");
  kit["layouts/templates/own.toml"] = "[[parts]]\ninset = '5 mm'\ntext = '{name} **{qty}**'";
  EXPECT_THAT(PrintedKit(kit).lines("public/deck-d"), StartsWith("Scouts 3|Fog|"));
}

TEST(Columns, NeverGiveTheWrongCountInSilence) {
  EXPECT_THAT(cards_of(",title\n2,A\n1,B\n"), StartsWith("A|A|B|"));
  EXPECT_THAT(findings_of(deck(",title\n2,A\n1,B\n")), ElementsAre(StartsWith("assumed 1:1")));
  EXPECT_THAT(cards_of(",title\n0,A\n1,B\n2,C\n"), StartsWith("A|B|C|"));
  EXPECT_THAT(findings_of(deck("title,Amount\nA,2\nB,5\n")), ElementsAre(StartsWith("unused 1:7")));
  EXPECT_THAT(findings_of(deck("title,Qty\nA,many\n")), ElementsAre(StartsWith("unused 1:7")));
  EXPECT_THAT(findings_of(deck("title,No\nA,1\nB,2\n")), ElementsAre());
  EXPECT_THAT(findings_of(deck("title,count\nA,0\n")), ElementsAre(StartsWith("not-printed 2:8")));
  EXPECT_THAT(findings_of(deck("Card,Level\nA,1\nB,2\n")), ElementsAre(HasSubstr("so this prints blank")));
}

TEST(Copies, CanBeNumbered) {
  EXPECT_THAT(cards_of("title,count\nBlind {{ number }} of {{ count }},2\n"),
              StartsWith("Blind 1 of 2|Blind 2 of 2|"));
  EXPECT_THAT(cards_of("title,count,number\nNo. {{ number }},2,7\n"), StartsWith("No. 7|No. 7|"));
}

TEST(Findings, OneCauseGivesOneHoweverManyRowsItTouches) {
  std::string csv = "Name,side,cost\n";
  for (int row = 1; row <= 600; ++row) csv += "Unit " + std::to_string(row) + ",red,free\n";
  EXPECT_THAT(findings_of(deck(csv, "[sides.redd]")),
              ElementsAre("unknown-name 2:8 there is no side 'red' (and 599 more, on lines 3, 4, 5, 6, 7…)"));
  EXPECT_THAT(findings_of(deck(csv, "front.text = '{{ cost * 2 }}'\n[sides.red]")),
              ElementsAre(HasSubstr(", on card 'Unit 1' (and 599 more")));
  EXPECT_THAT(
      findings_of(deck("Name\n1 Pz\n2 Pz\n",
                       "size = '12 mm'\ntemplate = 'counter'\nfront.top_left = 'Arrives on turn twelve'")),
      ElementsAre("overflow 5:18 the top_left of card '1 Pz' does not fit, even at 6.5 pt (and 1 more, on "
                  "line 3 of c.csv)"));
}

TEST(Findings, ABandWithNoEndIsOneErrorInItsPlace) {
  EXPECT_THAT(findings_of({{"kit.toml", "[tools.r]\ntype = 'ruler'\nbands = [{ title = 'a' }]"}}),
              ElementsAre(StartsWith("missing-key 3:10")));
}

TEST(Backs, PrintTheirTitleOverTheirPicture) {
  FileMap kit = deck("title\nLull\n", "title = 'Events'\nback = { image = 'dot.png', title = 'Over it' }");
  kit["dot.png"] = read_file(MUSTER_SOURCE_DIR "/tests/findings/kits/dot.png");
  EXPECT_THAT(PrintedKit(kit).lines("public/deck-d"), HasSubstr("|Over it|"));
  kit["kit.toml"] = replace_all(kit["kit.toml"], ", title = 'Over it'", "");
  EXPECT_THAT(PrintedKit(kit).lines("public/deck-d"), Not(HasSubstr("|Events|")));
}

TEST(Fields, ThatTheTemplateLacksAreReported) {
  EXPECT_THAT(findings_of({{"kit.toml", "counters.c.pieces = [{ title = 'A', text = 'Lost' }]"}}),
              ElementsAre("unused 1:44 nothing prints the field 'text'"));
}

TEST(Tables, KeepTheirHeadingsAndDates) {
  EXPECT_THAT(table_of("Weapon,AP,RoF\nRifle,0,1\n", "fields = ['rof', 'ap']"),
              HasSubstr("Weapon|RoF|AP|Rifle|1|0"));
  EXPECT_THAT(table_of("Turn,Date\n1,May 1940\n2,10 May\n3,1940-05-10\n"),
              HasSubstr("May 1940|2|10 May|3|1940-05-10"));
}

TEST(Tables, FindTheirRollInAnyColumn) {
  EXPECT_THAT(table_of("Result,Roll\nMiss,1-3\nHit,4-6\n", "roll = 'd6'"),
              HasSubstr("Roll|Result|Chance|1-3|Miss"));
}

TEST(Tables, SayHowToReadOneColumn) {
  MemoryKit kit(FileMap{{"kit.toml", "tables.t = { file = 't.csv', roll = 'd2' }"},
                        {"t.csv", "Roll,Result,Notes\n1,Miss,\n2,Pin,x\n"}});
  EXPECT_THAT(kit.workspace.odds("t(d2)").findings.all().at(0).hint.text, HasSubstr(R"(t(…, "Result"))"));
  EXPECT_TRUE(kit.workspace.odds(R"(t(d2, "Result"))").value);
}

}  // namespace
}  // namespace muster::test

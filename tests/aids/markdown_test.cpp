// Markdown from other tools prints well.
#include "support/kits.h"

namespace muster::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string square(int pixels) {
  return replace_all(
      "<svg xmlns='http://www.w3.org/2000/svg' width='N' height='N'><rect width='N' height='N'/></svg>", "N",
      std::to_string(pixels));
}

FileMap book(const std::string& markdown, const std::string& keys = "") {
  return {{"kit.toml", keys + "\n[[rules]]\nfile = 'r.md'"},
          {"r.md", markdown},
          {"pin.svg", square(12)},
          {"big map.svg", square(200)}};
}

// After the title, and before the footer.
std::string body_of(const std::string& markdown, const std::string& keys = "") {
  const std::string text = PrintedKit(book(markdown, keys)).lines("public/rulebook");
  const size_t begin = text.find("Kit|") + 4;
  return text.substr(begin, text.rfind("|Kit ·") - begin);
}

std::vector<Rect> pictures_in(const std::string& markdown) {
  std::vector<Rect> boxes;
  const PrintedKit kit(book(markdown));
  page::for_each_item(kit.first_page("public/rulebook").items,
                      [&](const page::Item& item, const page::Transform&) {
                        if (const auto* picture = std::get_if<page::Picture>(&item))
                          boxes.push_back(picture->box);
                      });
  return boxes;
}

TEST(Markdown, EveryEntityDecodes) {
  EXPECT_EQ(body_of("caf&eacute; &rarr; &frac14; &sect;3 &Prime; &#233; &lt;&amp;&gt; &nosuch;"),
            "café → ¼ §3 ″ é <&> &nosuch;");
  Diagnostics warnings;
  const auto link = input::parse_markdown(SourceText::standalone("a", "[a](https://a.test/?b&amp;c)"),
                                          input::Dialect::document, warnings);
  EXPECT_EQ(link.children[0].children[0].source.text(), "https://a.test/?b&c");
}

TEST(Markdown, FrontMatterAndCommentsAreHidden) {
  EXPECT_EQ(body_of("---\ntitle: Draft\n---\nOne <!-- not {{ this -->two.\n\n<!-- a\n\n# long one -->\nThree "
                    "`<!-- kept -->`"),
            "One two.|Three <!-- kept -->");
}

TEST(Markdown, CodeKeepsItsSpaces) {
  const PrintedKit kit(book("```\n  F\nL   R\n\tB <br>\n```"));
  EXPECT_THAT(kit.text("public/rulebook"), HasSubstr("  F"));
  EXPECT_THAT(kit.text("public/rulebook"), HasSubstr("L   R"));
  EXPECT_THAT(kit.text("public/rulebook"), HasSubstr("    B <br>"));
  EXPECT_EQ(body_of("    " + std::string(30, 'o') + " " + std::string(25, 'x')),
            std::string(30, 'o') + " " + std::string(25, 'x'));
  EXPECT_THAT(findings_of(book("    " + replace_all(std::string(90, 'o'), "o", "o "))),
              ElementsAre(HasSubstr("too wide")));
}

TEST(Markdown, AnIndentedStringIsNoCode) {
  EXPECT_THAT(PrintedKit("[[rules]]\ntext = '''\n    **Bold** and\n    more.\n'''").lines("public/rulebook"),
              HasSubstr("|Bold and more.|"));
}

TEST(Markdown, PicturesStandInSentencesCellsAndLinks) {
  EXPECT_EQ(body_of("Take a ![pin](pin.svg) token, or *a ![](<big map.svg>)* one."),
            "Take a|token, or a|one.");
  for (const char* markdown : {"A ![](big%20map.svg) token", "[![](pin.svg)](https://a.test) first",
                               "| ![](pin.svg) |\n|---|", "A <img src='big map.svg' width=16> token"}) {
    const std::vector<Rect> boxes = pictures_in(markdown);
    ASSERT_EQ(boxes.size(), 1U) << markdown;
    EXPECT_LT(boxes[0].height, 13_pt) << markdown;
  }
}

TEST(Markdown, ALargePictureStandsApartWithItsCaption) {
  for (const char* markdown :
       {"See: ![Map](big%20map.svg)", "One\n![Map](big%20map.svg)\ntwo",
        "[![Map](big%20map.svg)](https://a.test)", "<center>\n<img alt='Map' src=\"big map.svg\">\n</center>",
        "![Map](pin.svg){width=60%}"}) {
    EXPECT_GT(pictures_in(markdown).at(0).height, 100_pt) << markdown;
    EXPECT_THAT(body_of(markdown), HasSubstr("Map")) << markdown;
    EXPECT_THAT(body_of(markdown), Not(testing::ContainsRegex("[<{]"))) << markdown;
  }
}

TEST(Markdown, BreaksAreHonouredAsOtherToolsWriteThem) {
  EXPECT_EQ(body_of("**Slow.**<br>Cover<BR/>\nHigh"), "Slow.|Cover|High");
  for (const std::string line :
       {R"(\pagebreak)", R"(\newpage)", R"(\page)", R"(<div style="page-break-after: always;"></div>)"})
    EXPECT_EQ(PrintedKit(book("One\n" + line + "\nTwo")).volume("public/rulebook").pages.size(), 2U) << line;
}

TEST(Markdown, PandocsTablesAreTables) {
  for (const char* table :
       {"Ground | To hit\nOpen | +1\nWöod | -1\n",
        "Ground  To hit\n------  ------\nOpen    +1\nWöod    **-1**\n",
        "--------------\nGround  To\n        hit\n------  ------\nOpen    +1\n\nWöod    -1\n--------------\n",
        "+--------+--------+\n| Ground | To hit |\n+========+========+\n| Open   | +1     "
        "|\n+--------+--------+\n"
        "| Wöod   | -1     |\n+--------+--------+\n"})
    EXPECT_EQ(body_of(table), "Ground|To hit|Open|+1|Wöod|-1") << table;
}

TEST(Markdown, ASentenceOrAnIndentDoesNotHideAPandocTable) {
  EXPECT_EQ(body_of("See below:\n----  ----\nOpen  +1\n----  ----\n"), "See below:|Open|+1");
  EXPECT_EQ(body_of("      Hit\n----  ----\nOpen  +1\n\nOne\\\ntwo\\\n"), "Hit|Open|+1|One|two");
}

TEST(Markdown, FootnotesAndTasksPrint) {
  EXPECT_EQ(replace_all(body_of("Foot[^a].\n\n[^a]: Optional.\n\n- [x] done"), "|", ""),
            "Foot1.1Optional.•☑ done");
}

TEST(Markdown, WhatCannotBeHonouredStaysTextWithOneWarningForEachKind) {
  const FileMap kit = book(
      "<b>A</b> <unit>\n\n<u>B</u> ~~C~~ $x^2$ for $5\n\n\\column\n\n![D](https://a.test/d.png) <img "
      "src=e.png>");
  EXPECT_THAT(findings_of(kit),
              ElementsAre("not-printed 1:1 the HTML tag <b> prints as typed (and 1 more, on line 3)",
                          StartsWith("not-printed 3:10"), StartsWith("not-printed 3:16"),
                          StartsWith("not-printed 5:1"), StartsWith("not-printed 7:6"),
                          StartsWith("not-printed 7:37")));
}

TEST(Markdown, QuotesOpenAfterADash) {
  EXPECT_EQ(body_of(R"(Dash—"Charge!" and/"or" "Wait—" in '45, 2*3 or 4*5)"),
            "Dash—“Charge!” and/“or” “Wait—” in ’45, 2*3 or 4*5");
}

TEST(Headings, ThatCarryNumbersAreNotNumberedTwice) {
  EXPECT_EQ(body_of("# Game\n## 1.0 Setup\nA\n## 2.0 Fire\nB"), "GAME|1.0|Setup|A|2.0|Fire|B");
  EXPECT_EQ(body_of("# Setup\nA\n# 2 Player games\nB"), "1|SETUP|A|2|2 PLAYER GAMES|B");
  EXPECT_EQ(body_of("# Setup\nA", "kit.numbering = 'none'"), "SETUP|A");
}

TEST(Headings, AreLinkedInAnyLanguage) {
  EXPECT_THAT(
      findings_of(book("# Überfall\n# Işık\n# Атака — бой\n# Fire {#guns}\n<a name='old'></a>\n\n# Fire\n"
                       "[a](#überfall) [b](#%C3%BCberfall) [c](#ışık) [d](#атака--бой) [e](#guns) [f](#old) "
                       "[g](#fire-1)")),
      ElementsAre());
}

TEST(Show, NamesARuleAndSetsListsInTheSheetsOwnStyle) {
  const PrintedKit kit(R"(
    sides.red = {}
    units.tank = { side = "red", text = "{{ show slow }}\n\n- Listed" }
    rules = [{ id = "slow", title = "Slow", text = "Cannot rush." }]
  )");
  EXPECT_THAT(kit.lines("red/sheets"), HasSubstr("|Slow: Cannot rush.|"));
  std::map<std::string, Length> sizes;
  page::for_each_item(kit.first_page("red/sheets").items,
                      [&](const page::Item& item, const page::Transform&) {
                        if (const auto* run = std::get_if<page::GlyphRun>(&item))
                          sizes[run->text] = run->size;
                      });
  EXPECT_EQ(sizes.at("Listed"), sizes.at("Cannot rush."));
}

TEST(Show, PutsAScenarioInTheBookWithoutItsSecrets) {
  const std::string scenario =
      "[scenarios.raid]\nsituation = 'Dawn.'\nbriefing = [{ text = 'Mines.', audience = 'umpire' }]";
  EXPECT_EQ(body_of("{{ show raid }}", scenario), "Raid|Situation|Dawn.");
  EXPECT_THAT(findings_of(book("{{ show log }}", "forms.log.lines = 2")),
              ElementsAre("type 1:9 the form 'log' cannot be used here"));
}

}  // namespace
}  // namespace muster::test

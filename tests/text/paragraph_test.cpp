#include "text/paragraph.h"

#include <gmock/gmock.h>

#include "support/files.h"
#include "system/hyphenation_files.h"
#include "system/machine.h"
#include "text/capitals.h"
#include "text/hyphenation.h"

namespace muster::text {
namespace {

using testing::ElementsAre;

const std::string sample =
    "Irregular horsemen fighting dismounted behind substantial fortifications are notoriously difficult to "
    "dislodge, and the umpire should be unsympathetic towards commanders who forget it during the "
    "engagement.";

class Setter : public testing::Test {
 protected:
  Paragraph shape(const std::string& text, const std::string& family = "Vollkorn") {
    return {{{.text = text, .face = &fonts.family(family)->face(false, false), .size = 10_pt}},
            false,
            shaper,
            diagnostics};
  }

  static std::vector<std::string> runs_of(const Line& line) {
    std::vector<std::string> runs;
    for (const page::Item& item : line.items) runs.push_back(std::get<page::GlyphRun>(item).text);
    return runs;
  }

  std::vector<std::string> broken(const std::string& text, Length width, Fill fill = Fill::ragged) {
    std::vector<std::string> lines;
    for (const Line& line : shape(text, "DejaVu Sans Mono").lines(width, fill))
      lines.push_back(line.items.empty() ? "" : runs_of(line)[0]);
    return lines;
  }

  // Of so many characters of DejaVu Sans Mono.
  static Length columns(double count) { return 6.021_pt * (count + 0.1); }

  Diagnostics diagnostics;
  FontLibrary fonts{system::machine(), {}, diagnostics};
  Hyphenator hyphenator{system::machine()};
  Shaper shaper{fonts, hyphenator, "en"};
};

TEST_F(Setter, JustifiedLinesAreExactlyFullAndLoseNoLetter) {
  for (Length width = 150_pt; width < 300_pt; width += 7_pt) {
    const std::vector<Line> lines = shape(sample).lines(width, Fill::justified);
    page::Page page;
    for (const Line& line : lines) {
      if (&line != &lines.back()) {
        EXPECT_NEAR(line.width.pt(), width.pt(), 0.01);
      }
      page::append_moved(page.items, line.items, {});
    }
    EXPECT_LE(lines.back().width, width + 0.01_pt);
    EXPECT_EQ(page::plain_text(page), sample);
  }
}

// Filling each line in turn would give "aaa bb", "cc", "ddddd".
TEST_F(Setter, BreaksAreChosenForTheWholeParagraph) {
  EXPECT_THAT(broken("aaa bb cc ddddd", columns(6)), ElementsAre("aaa", "bb cc", "ddddd"));
}

TEST_F(Setter, KeepsSignsAndRangesWhole) {
  EXPECT_THAT(broken("roll 01-33 or -1", columns(8)), ElementsAre("roll", "01-33 or", "-1"));
  EXPECT_THAT(broken("a 12\u00A0cm", columns(5)), ElementsAre("a", "12\u00A0cm"));
  EXPECT_THAT(broken("line-of-sight", columns(9)), ElementsAre("line-of-", "sight"));
}

TEST_F(Setter, ObeysLineBreaksAndCollapsesSpaces) {
  EXPECT_THAT(broken("  one \t two\n\n three\n", columns(40)), ElementsAre("one two", "", "three"));
}

TEST_F(Setter, ALongWordIsHyphenatedOrElseSplit) {
  EXPECT_THAT(broken("reinforcements", columns(10)), ElementsAre("reinforce-", "ments"));
  EXPECT_THAT(broken("Spion\u00ADkop", columns(7)), ElementsAre("Spion-", "kop"));
  const std::vector<Line> lines = shape(std::string(3000, '7')).lines(100_pt, Fill::justified);
  size_t digits = 0;
  for (const Line& line : lines) {
    EXPECT_LE(line.width, 100.01_pt);
    for (const std::string& run : runs_of(line)) digits += run.size();
  }
  EXPECT_EQ(digits, 3000U);
  EXPECT_TRUE(lines[0].splits_word);
}

TEST_F(Setter, RightToLeftTextIsReorderedAroundItsNumbers) {
  const Paragraph paragraph = shape("הטל 3d6 עכשיו", "DejaVu Sans");
  EXPECT_TRUE(paragraph.right_to_left());
  const Line line = paragraph.lines(500_pt, Fill::ragged)[0];
  EXPECT_THAT(runs_of(line), ElementsAre(" עכשיו", "3d6", "הטל "));
  const auto& first_word = std::get<page::GlyphRun>(line.items[2]);
  EXPECT_EQ(first_word.glyphs.back().cluster, 0U);
}

TEST_F(Setter, ArabicLettersJoin) {
  const auto first_letter = [&](const std::string& word) {
    return std::get<page::GlyphRun>(shape(word).lines(500_pt, Fill::ragged)[0].items[0]).glyphs.back().id;
  };
  EXPECT_NE(first_letter("ج"), first_letter("جيش"));
}

TEST_F(Setter, FallsBackForACharacterAndWarnsWhenNoFontHasIt) {
  const Line line = shape("Отряд Όταν ♞").lines(500_pt, Fill::ragged)[0];
  EXPECT_THAT(std::get<page::GlyphRun>(line.items.back()).font->name, testing::StartsWith("DejaVu"));
  EXPECT_TRUE(diagnostics.all().empty());
  shape("\U0010FFF0");
  ASSERT_EQ(diagnostics.all().size(), 1U);
  EXPECT_EQ(diagnostics.all()[0].code, Code::missing_glyph);
  EXPECT_THAT(diagnostics.all()[0].message, testing::HasSubstr("U+10FFF0"));
}

TEST(Hyphenation, FollowsThePatternsAndSparesAcronyms) {
  const Hyphenator hyphenator(system::machine());
  EXPECT_THAT(hyphenator.points_in("(artillery),", "en-GB"), ElementsAre(3));
  EXPECT_TRUE(hyphenator.points_in("ARTILLERY", "en").empty());
  EXPECT_TRUE(hyphenator.points_in("artillery", "../x").empty());
}

std::string hyphenated(std::string word, const char* language, const host::Host& host) {
  const std::vector<uint32_t> points = Hyphenator(host).points_in(word, language);
  for (auto point = points.rbegin(); point != points.rend(); ++point) word.insert(*point, "-");
  return word;
}

TEST(Hyphenation, NeedsNothingInstalledForGermanFrenchSpanishAndItalian) {
  host::Host bare = system::machine();
  bare.installed = std::make_shared<host::Installed>();
  EXPECT_EQ(hyphenated("Geschützbedienungen", "de-AT", bare), "Ge-schütz-be-die-nun-gen");
  EXPECT_EQ(hyphenated("überprüfen", "de", bare), "über-prü-fen");
  EXPECT_EQ(hyphenated("L'Artillerie", "fr", bare), "L'Ar-tille-rie");
  EXPECT_EQ(hyphenated("d’intervention,", "fr", bare), "d’in-ter-ven-tion,");
  EXPECT_EQ(hyphenated("caballería", "es", bare), "ca-ba-lle-ría");
  EXPECT_EQ(hyphenated("dell'artiglieria", "it", bare), "dell'ar-ti-glie-ria");
}

TEST(Hyphenation, TakesInstalledPatternsInAnyEncodingAndByRegion) {
  struct Patterns : host::Installed {
    host::MemoryFiles folder{{{"hyph_ru_RU.dic",
                               "KOI8-R\n\xC1"
                               "1\xD2\n"},
                              {"hyph_bg_BG.dic",
                               "microsoft-cp1251\n\xE0"
                               "1\xF0\n"},
                              {"hyph_pt_BR.dic", "ISO8859-1\n1\xE7\n"},
                              {"hyph_pt_PT.dic", "UTF-8\n1r\n"}}};
    std::optional<host::Bytes> hyphenation_patterns(const std::string& language) const override {
      return system::hyphenation_patterns_in(folder, language);
    }
  };
  host::Host host = system::machine();
  host.installed = std::make_shared<Patterns>();
  EXPECT_EQ(hyphenated("Батарея", "ru", host), "Бата-рея");
  EXPECT_EQ(hyphenated("Батарея", "bg", host), "Бата-рея");
  EXPECT_EQ(hyphenated("operações", "pt", host), "opera-ções");
  EXPECT_EQ(hyphenated("operações", "pt-PT", host), "ope-rações");
}

TEST(Capitals, FollowTheLanguage) {
  EXPECT_EQ(in_capitals("Piyade ılık", "tr"), "PİYADE ILIK");
  EXPECT_EQ(in_capitals("Piyade", "en"), "PIYADE");
  EXPECT_EQ(in_capitals("Πεζικό, τσάι", "el-GR"), "ΠΕΖΙΚΟ, ΤΣΑΪ");
  EXPECT_EQ(in_capitals("Straße ﬁn é", "de"), "STRASSE FIN É");
}

TEST(Fonts, OfAFamilyWithSeveralWidthsAreTheNormalOnes) {
  const std::string normal(system::machine().own->read("fonts/Vollkorn-Regular.ttf")->view);
  // The table's entry in the directory gives its offset, and its eighth byte is the class of width.
  const auto* offset = reinterpret_cast<const uint8_t*>(&normal[normal.find("OS/2") + 8]);
  std::string condensed = normal;
  condensed[(offset[1] << 16 | offset[2] << 8 | offset[3]) + 7] = 3;
  const std::vector<page::Asset> files = {
      std::make_shared<const page::AssetFile>(page::AssetFile{"a.ttf", condensed}),
      std::make_shared<const page::AssetFile>(page::AssetFile{"b.ttf", normal})};
  Diagnostics diagnostics;
  const FontLibrary fonts(system::machine(), files, diagnostics);
  EXPECT_EQ(fonts.family("Vollkorn")->face(false, false).font()->bytes.data(), files[1]->bytes.data());
}

TEST(Fonts, AKitsOwnComeFirstAndABadOneIsReported) {
  const auto own = std::make_shared<const page::AssetFile>(page::AssetFile{
      "own.ttf", std::string(system::machine().own->read("fonts/Vollkorn-Italic.ttf")->view)});
  Diagnostics diagnostics;
  const FontLibrary fonts(
      system::machine(),
      {own, std::make_shared<const page::AssetFile>(page::AssetFile{"bad.ttf", "not a font"})}, diagnostics);
  EXPECT_EQ(fonts.family("vollkorn")->face(true, false).font()->bytes.data(), own->bytes.data());
  EXPECT_FALSE(fonts.family("No Such Face"));
  ASSERT_EQ(diagnostics.all().size(), 1U);
  EXPECT_EQ(diagnostics.all()[0].code, Code::missing_font);
}

}  // namespace
}  // namespace muster::text

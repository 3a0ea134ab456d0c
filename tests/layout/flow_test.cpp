#include "layout/samples.h"

namespace muster::test {
namespace {

using namespace doc;

// Fills so many lines of a column.
Blocks filler(int lines) {
  Text text;
  for (int n = 0; n < lines; ++n) text += "filler\n";
  return {Paragraph{text}};
}

TEST(Flow, NothingCollidesOrStraysInAnyThemeOnEitherPaper) {
  for (const char* theme : {"period", "modern", "ink-saver"}) {
    for (const char* paper : {"a4", "letter"}) {
      for (const int columns : {1, 2}) {
        SCOPED_TRACE(std::string(theme) + " " + paper);
        Document document = flowing(assorted_blocks(), columns);
        document.language = paper == std::string("a4") ? "en" : "he";
        expect_clean(print(document, {theme, paper}), 7.5_mm);
      }
    }
  }
}

TEST(Flow, InkSaverFillsNothingLargerThanAnIcon) {
  Blocks blocks = assorted_blocks();
  blocks.emplace_back(Table{.rows = {{{.text = "R", .fill = page::black, .ink = page::white},
                                      {.blocks = {Bar{{{0.9, page::black}}}}}}}});
  const page::Volume volume = print(flowing(blocks), {.theme = "ink-saver"});
  for (const page::Page& page : volume.pages) {
    page::for_each_item(page.items, [](const page::Item& item, const page::Transform&) {
      const auto* shape = std::get_if<page::Shape>(&item);
      EXPECT_FALSE(shape && shape->fill && shape->path.bounds().width > 12_pt);
    });
    for (const Words& words : words_on(page.items)) EXPECT_NE(words.run->colour, page::white) << words.text;
  }
}

TEST(Flow, NoHeadingOrSingleLineIsStranded) {
  std::set<size_t> pages_seen;
  for (int lines = 44; lines < 56; ++lines) {
    Blocks blocks = filler(lines);
    blocks.emplace_back(Heading{.text = "Melee", .level = 2});
    blocks.emplace_back(Paragraph{"one\ntwo\nthree\nfour\nfive"});
    blocks.push_back(filler(25)[0]);
    const page::Volume volume = print(flowing(blocks));
    EXPECT_EQ(page_with(volume, "Melee"), page_with(volume, "two"));
    EXPECT_EQ(page_with(volume, "four"), page_with(volume, "five"));
    pages_seen.insert(page_with(volume, "Melee"));
  }
  EXPECT_EQ(pages_seen.size(), 2U);
}

TEST(Flow, AFewLinesTooManyAreSetSmallerToSaveAPage) {
  const page::Volume volume = print(flowing(filler(54)));
  ASSERT_EQ(volume.pages.size(), 1U);
  EXPECT_LT(words_at(volume.pages[0], "filler").size, 10.5_pt);
  EXPECT_EQ(words_at(print(flowing(filler(60))).pages.at(1), "filler").size, 10.5_pt);
}

TEST(Flow, TheLastColumnsAreBalanced) {
  const page::Page page = print(flowing(filler(20), 2)).pages.at(0);
  int left = 0, right = 0;
  for (const Words& words : words_on(page.items)) {
    if (words.text == "filler") ++(words.box.x < page.size.width / 2 ? left : right);
  }
  EXPECT_EQ(left, 10);
  EXPECT_EQ(right, 10);
}

TEST(Flow, BalancedColumnsEndBetweenParagraphsWhereThatCostsLittle) {
  const page::Page page =
      print(flowing({filler(8)[0], Paragraph{"one\ntwo\nthree\nfour"}, filler(8)[0]}, 2)).pages.at(0);
  EXPECT_EQ(words_at(page, "one").box.x, words_at(page, "four").box.x);
}

TEST(Flow, ATallSectionSplitsOnlyToAvoidALargeHole) {
  const auto first_page_of_table = [](int lines_before) {
    const Section section{.content = {numbered_table(28, 2)}, .keep_whole = true};
    return page_with(print(flowing({filler(lines_before)[0], section})), "r0c0");
  };
  EXPECT_EQ(first_page_of_table(44), 2U);
  EXPECT_EQ(first_page_of_table(26), 1U);
}

TEST(Flow, APageThatEndsEarlySharesItsGapBetweenTheColumns) {
  const Panel tall{.content = filler(50), .kind = Panel::Kind::framed};
  const page::Page page = print(flowing({filler(56)[0], Paragraph{"End"}, tall}, 2)).pages.at(0);
  EXPECT_GT(words_at(page, "End").box.x, page.size.width / 2);
  EXPECT_GT(words_at(page, "End").box.y, 120_mm);
}

TEST(Flow, ABookOfOneColumnHasLinesShortEnoughToRead) {
  Document book = flowing({Paragraph{prose + prose}});
  std::get<Flow>(book.body).opening = Flow::Opening::title_block;
  expect_clean(print(book), 7.5_mm);
  const page::Page page = print(book).pages.at(0);
  for (const Words& words : words_on(page.items)) EXPECT_LT(words.box.width, 146_mm);
}

TEST(Flow, AHeadingNeverBreaksAWordForItsAside) {
  const Heading heading{.text = "Counterbattery", .aside = "a die for each figure that can see"};
  EXPECT_TRUE(find_words(print(flowing({heading, Paragraph{"Text"}}, 3)).pages.at(0), "COUNTERBATTERY"));
}

TEST(Flow, AFormulaThatNearlyFitsStaysOnOneLine) {
  const std::string formula = "Chance to hit = 20 × rounds fired + Marksmanship − range in inches";
  const page::Page page = print(flowing({Paragraph{formula, "formula"}}, 2)).pages.at(0);
  EXPECT_LT(words_at(page, formula).size, 10.5_pt);
}

TEST(Flow, ContentsAndReferencesGiveTheTruePage) {
  Blocks blocks = {Contents{}, Paragraph{"See page " + page_number_of("last") + "."}};
  for (int n = 0; n < 70; ++n) {
    blocks.emplace_back(
        Heading{.text = "Part " + std::to_string(n), .level = 2, .anchor = n == 69 ? "last" : ""});
    blocks.push_back(filler(6)[0]);
  }
  const page::Volume volume = print(flowing(blocks));
  const std::string last = std::to_string(volume.pages.size());
  ASSERT_TRUE(find_words(volume.pages.back(), "Part 69"));
  EXPECT_THAT(page::plain_text(volume), testing::HasSubstr("Part 69 " + last + " See page " + last + "."));
}

TEST(Flow, ALinkToNothingIsPlainText) {
  const page::Volume volume = print(flowing(
      {Heading{.text = "Here", .anchor = "here"}, Paragraph{linked("a", "#here") + linked("b", "#gone")}}));
  std::vector<std::string> targets;
  page::for_each_item(volume.pages[0].items, [&](const page::Item& item, const page::Transform&) {
    if (const auto* link = std::get_if<page::Link>(&item)) targets.push_back(link->target);
  });
  EXPECT_THAT(targets, testing::ElementsAre("#here"));
}

TEST(Flow, EveryPageSaysWhatItIs) {
  const page::Volume volume = print(
      flowing({Heading{"Firing"}, filler(120)[0], PageBreak{}, PageBreak{}, Paragraph{"End"}, PageBreak{}}));
  ASSERT_EQ(volume.pages.size(), 4U);
  for (size_t n = 1; n < 4; ++n) {
    EXPECT_THAT(page::plain_text(volume.pages[n]), testing::StartsWith("TITLE FIRING"));
    EXPECT_THAT(page::plain_text(volume.pages[n]), testing::EndsWith("Footer " + std::to_string(n + 1)));
  }
}

TEST(Flow, AUnitSplitsOnlyIfItIsTallerThanAPage) {
  Grid grid;
  for (int n = 0; n < 14; ++n) grid.items.emplace_back(unit_sheet("U" + std::to_string(n), 9));
  const page::Volume volume = print(flowing({grid}));
  EXPECT_GT(volume.pages.size(), 1U);
  for (int n = 0; n < 14; ++n) {
    EXPECT_EQ(page_with(volume, "U" + std::to_string(n)),
              page_with(volume, "U" + std::to_string(n) + " man 8"));
  }
  const page::Volume horde = print(flowing({unit_sheet("Horde", 200)}));
  EXPECT_LT(page_with(horde, "Horde man 8"), page_with(horde, "Horde man 199"));
}

TEST(Flow, ALongCallOutRunsOnInsteadOfOverflowing) {
  const page::Volume volume = print(flowing({Panel{.content = filler(100)}}));
  EXPECT_EQ(volume.pages.size(), 2U);
  expect_clean(volume, 7.5_mm);
}

TEST(Flow, AFigureShrinksToShareThePageWithItsLegend) {
  const auto draw = [](Size room) {
    return Drawing{room, {Shape{Path::rectangle({{}, {}, room.width, room.height}), page::black}}};
  };
  const page::Volume volume =
      print(flowing({filler(5)[0], Figure{.draw = draw, .legend = {Paragraph{"Legend"}}}}));
  ASSERT_EQ(volume.pages.size(), 1U);
  EXPECT_GT(words_at(volume.pages[0], "Legend").box.y, 270_mm);
  expect_clean(volume, 7.5_mm);
  const auto wide = std::make_shared<const Drawing>(Drawing{{300_mm, 10_mm}});
  EXPECT_EQ(only_finding(flowing({Figure{.drawing = wide}})).code, Code::overflow);
}

TEST(Flow, TracksWrapAtTheirGroupsAndEveryBoxCanBeTicked) {
  std::map<Length, int> rows;
  const page::Volume volume = print(flowing({Track{.count = 100, .group = 5}}));
  page::for_each_item(volume.pages[0].items, [&](const page::Item& item, const page::Transform& transform) {
    if (const auto* tick = std::get_if<page::TickBox>(&item)) ++rows[transform.apply(tick->box).y];
  });
  EXPECT_THAT(rows, testing::ElementsAre(testing::Pair(testing::_, 35), testing::Pair(testing::_, 35),
                                         testing::Pair(testing::_, 30)));
}

TEST(Flow, HasLimits) {
  EXPECT_EQ(only_finding(flowing({Track{.count = 4'000'000'000}})).code, Code::limit);
  Blocks blocks;
  for (int n = 0; n <= 10'000; ++n) blocks.insert(blocks.end(), {Divider{}, PageBreak{}});
  EXPECT_EQ(only_finding(flowing(blocks)).code, Code::limit);
}

TEST(Flow, AMissingFontIsReplacedWithAWarning) {
  const Diagnostic finding = only_finding(
      flowing(filler(1)), {.theme = "club", .kit = kit_with({{"club.toml", "fonts.text = 'Volkorn'"}})});
  EXPECT_EQ(finding.code, Code::missing_font);
  EXPECT_THAT(finding.hint.text, testing::HasSubstr("Vollkorn"));
}

}  // namespace
}  // namespace muster::test

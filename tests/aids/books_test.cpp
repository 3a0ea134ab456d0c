#include "support/kits.h"

namespace muster::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string book_name = "public/rulebook";
const std::string plate =
    R"(<svg xmlns="http://www.w3.org/2000/svg" width="300" height="100"><rect width="300" height="100"/></svg>)";

std::string chapter(const std::string& title, const std::string& text, const std::string& keys = "") {
  return "[[rules]]\ntitle = '" + title + "'\n" + keys + "\ntext = '''\n" + text + "'''\n";
}

std::string page_text(const PrintedKit& kit, size_t index) {
  return replace_all(page::plain_text(kit.volume(book_name).reading_order().at(index)), "\u00A0", " ");
}

std::vector<Rect> picture_boxes(const page::Page& page) {
  std::vector<Rect> boxes;
  page::for_each_item(page.items, [&](const page::Item& item, const page::Transform& placing) {
    if (const auto* picture = std::get_if<page::Picture>(&item)) boxes.push_back(placing.apply(picture->box));
  });
  return boxes;
}

const std::string cases = R"(
[[rules]]
title = "Movement"
text = "See [](#stop), [](#river) and {{ case zones }}."
[[rules]]
level = 2
id = "zones"
title = "Zones"
text = "Six hexes."
[[rules]]
level = 3
id = "stop"
title = "Stopping"
text = "Stop."
[[rules]]
level = 3
id = "river"
text = "Not across rivers."
)";

TEST(Books, CasesRunInAndAreCitedByNumber) {
  EXPECT_THAT(PrintedKit(cases).text(book_name),
              AllOf(HasSubstr("See Stopping (1.1.1), 1.1.2 and 1.1."), HasSubstr("1.1.1 Stopping. Stop."),
                    HasSubstr("1.1.2 Not across rivers."), Not(HasSubstr("River"))));
}

TEST(Books, ASecretCaseLeavesNoGap) {
  const PrintedKit kit("[kit]\nnumbering = 'cases'\n[sides.red]\n" + chapter("One", "a") +
                       chapter("Hidden", "Unlike {{ case two }}.", "audience = 'red'") +
                       chapter("Two", "b", "id = 'two'"));
  EXPECT_THAT(kit.text(book_name), HasSubstr("2 Two"));
  EXPECT_THAT(kit.text("red/rulebook"), AllOf(HasSubstr("S1 Hidden"), HasSubstr("Unlike 2.")));
}

TEST(Books, ACaseWithNoNumberIsReported) {
  EXPECT_THAT(
      findings_of({{"kit.toml", "[kit]\nnumbering = 'none'\n" + chapter("A", "{{ case a }}", "id = 'a'")}}),
      ElementsAre(HasSubstr("'a' has no number to print")));
}

TEST(Books, AReferenceNamesOnlyAnotherPage) {
  const PrintedKit kit(chapter("A", "See [](#b) and [](#c).") + chapter("Near", "x", "id = 'b'") +
                       chapter("Far", "y", "id = 'c'\nnew_page = true"));
  EXPECT_THAT(page_text(kit, 0), HasSubstr("See Near and Far (page 2)."));
}

TEST(Books, TheIndexSortsItsTermsAndGivesEachPageOnce) {
  const PrintedKit kit(
      "[kit]\nindex = true\ncover = true\n[tables.fate]\nroll = 'd2'\nrows = [[1, 'a'], [2, 'b']]\n" +
      chapter("Zeal", "Men {{ index rout }} run{{ index Rout }}.\n\n{{ show fate }}") +
      chapter("Guns", "{{ index Élan }}\n\nThey *fire.* {{ index rout }}", "new_page = true"));
  EXPECT_THAT(kit.text(book_name), AllOf(HasSubstr("Men run."),
                                         HasSubstr("E Élan, 3 F Fate, 2 G Guns, 3 R rout, 2, 3 Z Zeal, 2")));
}

TEST(Books, OnePageHasNoContentsAndNamesNoReaders) {
  const std::string four = chapter("A", "a") + chapter("B", "b") + chapter("C", "c");
  EXPECT_THAT(PrintedKit(four + chapter("D", "d")).text(book_name),
              AllOf(Not(HasSubstr("CONTENTS")), Not(HasSubstr("All players"))));
  EXPECT_THAT(PrintedKit(four + chapter("D", "d", "new_page = true")).text(book_name), HasSubstr("CONTENTS"));
}

TEST(Books, MadeCoversHoldTheKitsFactsAndEndABooklet) {
  const PrintedKit kit(
      "[kit]\ntitle = 'Ford'\nbooklet = true\ncover = true\nback_cover = true\nplayers = '2-4'\nblurb = 'Wet "
      "feet.'\n" +
      chapter("A", "Wade."));
  ASSERT_EQ(kit.volume(book_name).leaves.size(), 4U);
  EXPECT_EQ(page_text(kit, 0), "Ford PLAYERS 2-4");
  EXPECT_THAT(page_text(kit, 1), HasSubstr("Wade."));
  EXPECT_EQ(page_text(kit, 2), "");
  EXPECT_THAT(page_text(kit, 3), HasSubstr("Wet feet."));
}

TEST(Books, FactsPrintWithoutACover) {
  EXPECT_THAT(
      PrintedKit("[kit]\ntime = 'An hour'\nblurb = 'Wet feet.'\n" + chapter("A", "a")).text(book_name),
      AllOf(HasSubstr("Playing time: An hour"), HasSubstr("Wet feet.")));
}

TEST(Books, PicturesReachTheColumnsTheSidesOrAWholePage) {
  const PrintedKit kit(FileMap{
      {"a.svg", plate},
      {"kit.toml",
       chapter("A", "x\n\n![](a.svg 'wide')\n\n![Dawn](a.svg 'page')\n\nAfter.\n\n![](a.svg 'edge')")}});
  const std::vector<page::Page>& pages = kit.volume(book_name).pages;
  ASSERT_EQ(pages.size(), 2U);
  const std::vector<Rect> first = picture_boxes(pages[0]), second = picture_boxes(pages[1]);
  ASSERT_EQ(first.size(), 2U);
  EXPECT_NEAR(first[0].width.mm(), 184, 0.1);
  EXPECT_NEAR(first[1].x.in(), -0.125, 0.001);
  EXPECT_THAT(page_text(kit, 0), HasSubstr("After.")) << "the plate leaves no hole";
  ASSERT_EQ(second.size(), 1U);
  EXPECT_NEAR(second[0].height.mm(), 297 + 6.35, 0.1);
  EXPECT_EQ(page_text(kit, 1), "Dawn");
}

TEST(Books, AnAcrossWithNothingAfterItIsReported) {
  EXPECT_THAT(findings_of({{"kit.toml", chapter("A", "x\n\n{{ across page }}")}}),
              ElementsAre(HasSubstr("nothing follows")));
  EXPECT_THAT(findings_of({{"kit.toml", chapter("A", "{{ across all }}\n\nx")}}),
              ElementsAre(HasSubstr("the columns or the page")));
}

TEST(Books, NamesThatBecameDirectivesStillRead) {
  EXPECT_THAT(PrintedKit("[constants]\nindex = 3\ncase = true\n" +
                         chapter("A", "{{ index }}, {{ index - 1 }}, {{ case and true }}"))
                  .text(book_name),
              HasSubstr("3, 2, Yes"));
}

const std::string marked = R"(
[constants]
ranks = { value = 2, origin = "invented", note = "A guess." }
[tables.fate]
origin = "invented"
roll = "d2"
rows = [[1, "a"], [2, "b"]]
[references.card]
blocks = ["fate", { title = "Fire", text = "In {{ ranks }} ranks." }]
[[rules]]
title = "Fire"
text = "In {{ ranks }} ranks, always.\n\n{{ show fate }}"
)";

TEST(Marks, StayInTheRulebooksText) {
  const PrintedKit kit(marked);
  EXPECT_THAT(kit.lines(book_name), AllOf(HasSubstr("In 2 ranks|‡"), Not(HasSubstr("Fate|‡"))));
  EXPECT_THAT(kit.text("public/reference-card"), Not(HasSubstr("‡")));
}

TEST(Marks, GoEverywhereOrNowhereIfAsked) {
  EXPECT_THAT(PrintedKit("[kit]\nmarks = 'everywhere'\n" + marked).lines("public/reference-card"),
              HasSubstr("FATE|‡"));
  EXPECT_THAT(PrintedKit("[kit]\nmarks = 'none'\n" + marked).text(book_name),
              AllOf(Not(HasSubstr("‡")), HasSubstr("A guess.")));
}

}  // namespace
}  // namespace muster::test

#include "layout/samples.h"
#include "page/reading.h"

namespace muster::test {
namespace {

using page::Role;

// "list(item[•](paragraph[One]))"
std::string outline_of(const page::StructureNode& node) {
  static const std::map<Role, std::string> names = {
      {Role::document, "document"}, {Role::title, "title"}, {Role::heading, "h"},
      {Role::paragraph, "p"},       {Role::list, "list"},   {Role::list_item, "item"},
      {Role::table, "table"},       {Role::row, "row"},     {Role::header_cell, "th"},
      {Role::cell, "td"},           {Role::panel, "panel"}, {Role::figure, "figure"},
      {Role::caption, "caption"},   {Role::piece, "piece"}, {Role::artwork, "artwork"}};
  std::string text = names.at(node.role) + (node.level > 0 ? std::to_string(node.level) : "");
  for (const page::GlyphRun* run : node.runs) text += "[" + run->text + "]";
  for (const page::StructureNode& child : node.children) text += "(" + outline_of(child) + ")";
  return text;
}

TEST(Structure, PagesKnowWhatTheirTextIs) {
  using namespace doc;
  const page::Volume volume =
      print(flowing({Heading{.text = "Fire", .level = 2}, Paragraph{"Same"}, Paragraph{"Same"},
                     List{.items = {{Paragraph{"One"}}}}, numbered_table(1, 1),
                     Panel{.content = {Paragraph{"Same"}}, .kind = Panel::Kind::framed},
                     Image{svg_asset(R"(<rect width="9" height="9"/>)"), "Gun"}}));
  EXPECT_EQ(outline_of(page::structure_of(volume)),
            "document(title[Title])(h2[Fire])(p[Same])(p[Same])(list(item[•](p[One])))"
            "(table(row(th[h0]))(row(td[r0c0])))(panel(p[Same]))(figure(artwork)(caption[Gun]))");
}

TEST(Structure, ATableIsOneElementOnAllItsPages) {
  const page::Volume volume = print(flowing({numbered_table(120, 2)}));
  const page::StructureNode table = page::structure_of(volume).children.at(1);
  ASSERT_EQ(table.children.size(), 121U);
  EXPECT_EQ(table.children.back().page, volume.pages.size() - 1);
  EXPECT_GT(volume.pages.size(), 1U);
}

TEST(Structure, APointOnAPageLeadsToItsSource) {
  const auto file = std::make_shared<const SourceFile>(SourceFile{"rules.md", prose + "Ace"});
  const doc::Text words(prose, {file, 0, prose.size()}), name("Ace", {file, prose.size(), prose.size() + 3});
  const page::Volume book = print(flowing({doc::Paragraph{words}}, 2));
  const Words second_line = words_on(book.pages[0].items).at(2);
  const Span found = page::source_at(book.pages[0], second_line.box.centre());
  ASSERT_EQ(found.file, file);
  EXPECT_GT(found.begin, 0U);
  EXPECT_THAT(second_line.text, testing::StartsWith(file->text.substr(found.begin, found.end - found.begin)));
  EXPECT_FALSE(page::source_at(book.pages[0], words_at(book.pages[0], "Footer").box.centre()));

  const auto face = std::make_shared<const doc::Drawing>(doc::Drawing{
      {2_in, 2_in}, {doc::Lettering{.text = name, .place = {.at = {1_in, 1_in}, .degrees = 90}}}});
  const page::Volume deck = print({.body = doc::Pieces{.pieces = {{"Ace", face}}}});
  EXPECT_EQ(page::source_at(deck.pages[0], words_at(deck.pages[0], "Ace").box.centre()), name.runs[0].span);
}

TEST(References, AreWordedOnlyOnPaper) {
  const doc::Text text = doc::referring_to("Morale", "morale");
  EXPECT_EQ(doc::plain_text(text), "Morale");
  doc::Document document =
      flowing({doc::Paragraph{text}, doc::PageBreak{}, doc::Heading{.text = "Morale", .anchor = "morale"}});
  EXPECT_THAT(page::plain_text(print(document)), testing::HasSubstr("Morale (page\u00A02)"));
  document.words.see_page = "{}. oldal";
  EXPECT_THAT(page::plain_text(print(document)), testing::HasSubstr("Morale (2.\u00A0oldal)"));
}

}  // namespace
}  // namespace muster::test

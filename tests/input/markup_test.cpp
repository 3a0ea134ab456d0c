#include "input/markup.h"

#include "support/files.h"

namespace muster::input {
namespace {

Markup markdown_of(const std::string& text, Dialect dialect = Dialect::document) {
  Diagnostics warnings;
  return parse_markdown(SourceText::standalone("a.md", text), dialect, warnings);
}

std::string leaves_of(const Markup& markup) {
  std::string leaves;
  markup.walk([&](const Markup& node) {
    if (node.kind == Markup::Kind::text) leaves += node.source.text();
    if (node.kind == Markup::Kind::placeholder) leaves += "«" + node.source.text() + "»";
  });
  return leaves;
}

TEST(Markup, APlaceholderIsNeverMarkdown) {
  const Markup markup = markdown_of("**{{ a * b }}** and {{ c * d_e_ }} `{{ f }}`");
  EXPECT_EQ(leaves_of(markup), "«a * b» and «c * d_e_» {{ f }}");
  EXPECT_EQ(place_name(markup.children[0].children[0].children[0].source.span()), "a.md:1:6");
}

TEST(Markup, HtmlPrintsAsTyped) {
  EXPECT_EQ(leaves_of(markdown_of("<b>R&D</b> %s &times;")), "<b>R&D</b> %s ×");
}

TEST(Markup, TightItemsHoldParagraphs) {
  const Markup list = markdown_of("3. one\n   - two\n").children[0];
  EXPECT_EQ(list.number, 3);
  EXPECT_EQ(list.children[0].children[0].kind, Markup::Kind::paragraph);
  EXPECT_EQ(list.children[0].children[1].kind, Markup::Kind::bullets);
}

TEST(Markup, OverlappingLinksStayInTheirParagraph) {
  const Markup markup = markdown_of("[x](#yz![) ](p.png) one\n\ntwo");
  ASSERT_EQ(markup.children.size(), 2U);
  EXPECT_TRUE(leaves_of(markup.children[0]).ends_with(" one"));
  EXPECT_EQ(leaves_of(markup.children[1]), "two");
}

TEST(Markup, ATitleHasNoMarkdown) {
  EXPECT_EQ(leaves_of(parse_plain(SourceText::standalone("t", "1. *Squad* {{ n }}"))), "1. *Squad* «n»");
}

TEST(Markup, ReportsFaultsInPlace) {
  EXPECT_EQ(test::code_and_place(test::error_of([] { markdown_of("one\n\ntwo {{ x"); })), "syntax 3:5");
  EXPECT_EQ(test::error_of([] { markdown_of(std::string(100, '>') + " deep"); }).code, Code::limit);
  EXPECT_EQ(test::error_of([] { markdown_of("[a](" + std::string(3000, 'x') + ")"); }).code, Code::limit);
}

}  // namespace
}  // namespace muster::input

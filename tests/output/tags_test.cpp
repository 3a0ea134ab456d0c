// A PDF's tags, as Poppler and qpdf read them.
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "output/readers.h"

namespace muster::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// On one line, with each tag's depth before it: `2:P 3:"Words"`.
std::string outline_of(const Pdf& pdf) {
  const std::string tree = pdf.read_with("pdfinfo -struct-text", "2>&1");
  std::vector<std::string> lines;
  for (const std::string_view line : split(tree, '\n')) {
    const std::string words = replace_all(replace_all(trim(line), " (block)", ""), " (inline)", "");
    if (!words.empty() && words[0] != '/')
      lines.push_back(std::to_string(line.find_first_not_of(' ') / 2) + ":" + words);
  }
  return join(lines, " ");
}

std::string outline_of(doc::Blocks blocks) {
  return outline_of(Pdf(home_pdf(print(flowing(std::move(blocks))))));
}

TEST(Tags, GiveHeadingsAndListsButNoFurniture) {
  doc::Document document = flowing({doc::Heading{"Firing"}, doc::Heading{.text = "Guns", .level = 3},
                                    doc::List{{{doc::Paragraph{"Aim."}}}, true}});
  document.title = "Raid";
  document.footer = "At the foot";
  std::get<doc::Flow>(document.body).opening = doc::Flow::Opening::masthead;
  const Pdf pdf(home_pdf(print(document)));
  EXPECT_THAT(pdf.read_with("pdfinfo"), testing::ContainsRegex("Tagged: +yes"));
  EXPECT_THAT(outline_of(pdf), HasSubstr(R"(2:H1 3:"Raid" 2:H2 3:"FIRING" 2:H3 3:"Guns" )"
                                         R"(2:L 3:LI 4:Lbl 5:"1" 4:LBody 5:P 6:"Aim.")"));
  EXPECT_THAT(outline_of(pdf), Not(HasSubstr("foot")));
  EXPECT_THAT(pdf.source(), HasSubstr("/Artifact BMC"));
}

TEST(Tags, PartTheWordsOfOneLineFromTheNext) {
  EXPECT_THAT(
      outline_of({doc::Heading{.text = "Guns", .level = 3, .aside = "d6"}, doc::Paragraph{"Aim.\nFire."}}),
      testing::AllOf(HasSubstr(R"("Guns d6")"), HasSubstr(R"("Aim. Fire.")")));
}

TEST(Tags, KeepEmptyCellsAndSayARepeatedHeadOnce) {
  doc::Table table{.header = {{{"Roll"}, {"Hits"}, {"Note"}}},
                   .rows = {{{"1"}, {}, {"Jam"}}, {{.text = "All", .columns = 3}}}};
  table.rows.resize(150, {{"2"}, {"3"}, {"4"}});
  const std::string outline = outline_of({table});
  EXPECT_THAT(outline, HasSubstr(R"(3:TR 4:TD 5:"1" 4:TD 4:TD 5:"Jam" 3:TR 4:TD: 5:"All" 3:TR)"));
  EXPECT_EQ(outline.find("Hits"), outline.rfind("Hits"));
  EXPECT_THAT(outline, HasSubstr(R"(4:TH: 5:"Hits")"));
}

TEST(Tags, DescribePicturesAndDice) {
  const Pdf pdf(home_pdf(print(flowing({doc::Paragraph{"Roll " + doc::die_face(5) + " twice."},
                                        doc::Image{png_asset(300, 0xFF804020), "A mill"}}))));
  EXPECT_THAT(outline_of(pdf), HasSubstr(R"(2:P 3:"Roll " 3:Figure)"));
  EXPECT_THAT(pdf.read_with("qpdf --json"),
              testing::AllOf(HasSubstr(R"("/Alt": "u:5")"), HasSubstr(R"("/Alt": "u:A mill")")));
}

TEST(Tags, ReadABookletInTheOrderOfItsLeaves) {
  doc::Blocks blocks;
  for (const char* word : {"One", "Two", "Three", "Four", "Five"})
    blocks.insert(blocks.end(), {doc::PageBreak{}, doc::Paragraph{word}});
  doc::Document document = flowing(blocks);
  std::get<doc::Flow>(document.body).booklet = true;
  EXPECT_THAT(outline_of(Pdf(home_pdf(print(document)))),
              HasSubstr(R"(2:P 3:"One" 2:P 3:"Two" 2:P 3:"Three" 2:P 3:"Four" 2:P 3:"Five")"));
}

TEST(Tags, CoverEachPartOfAPackWhosePagesAreLabelled) {
  const auto part = [](const char* name, doc::Blocks blocks) {
    doc::Document document = flowing(std::move(blocks));
    document.name = name;
    return shared(print(document));
  };
  const output::Pages pack{
      "pack",
      {part("Raid: Rules", {doc::Paragraph{"Walk."}, doc::PageBreak{}, doc::Paragraph{"Run."}}),
       part("Raid: Map", {doc::Paragraph{"Look."}})},
      "Raid"};
  const Pdf pdf(exported(output::write_pdf, pack).at("pack.pdf"));
  EXPECT_THAT(pdf.read_with("qpdf --check"), HasSubstr("No syntax or stream encoding errors"));
  EXPECT_THAT(outline_of(pdf), HasSubstr(R"(3:"Run." 1:Part "Raid: Map" 2:H1 3:"Title" 2:P 3:"Look.")"));
  const auto pages = nlohmann::json::parse(pdf.read_with("qpdf --json --json-key=pages"))["pages"];
  EXPECT_EQ(pages[1]["label"]["/P"], "u:Rules ");
  EXPECT_EQ(pages[1]["label"]["/St"], 2);
  EXPECT_EQ(pages[2]["label"]["/P"], "u:Map ");
}

}  // namespace
}  // namespace muster::test

#include <future>
#include <nlohmann/json.hpp>

#include "output/readers.h"

namespace muster::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Pdf, IsSoundSearchableAndHasItsFonts) {
  const Pdf pdf(home_pdf(print(sample_rules())));
  EXPECT_THAT(pdf.read_with("qpdf --check"), HasSubstr("No syntax or stream encoding errors"));
  for (const char* words : {"fortifications", "difficult", "Отряд офицер Όταν 12″ ≤ ½"})
    EXPECT_THAT(pdf.text(), HasSubstr(words));
  EXPECT_THAT(pdf.read_with("pdffonts"), Not(HasSubstr(" no ")));
  EXPECT_THAT(pdf.read_with("pdfinfo"),
              testing::AllOf(HasSubstr("Règles"), HasSubstr("(A4)"), Not(HasSubstr("Date"))));
  EXPECT_THAT(pdf.source(), HasSubstr("/PrintScaling /None"));
}

TEST(Pdf, HasBookmarksLinksAndBoxesToTick) {
  const Pdf pdf(home_pdf(print(sample_rules())));
  const auto json =
      nlohmann::json::parse(pdf.read_with("qpdf --json --json-key=outlines --json-key=acroform"));
  EXPECT_EQ(json["outlines"][0]["title"], "Firing");
  EXPECT_EQ(json["outlines"][0]["kids"][0]["title"], "Мораль");
  EXPECT_EQ(json["outlines"][0]["destpageposfrom1"], 1);
  ASSERT_EQ(json["acroform"]["fields"].size(), 3U);
  EXPECT_EQ(json["acroform"]["fields"][2]["ischeckbox"], true);
  EXPECT_THAT(pdf.source(),
              testing::AllOf(HasSubstr("(https://example.org/%C3%A9)"), Not(HasSubstr("file:///x"))));
}

TEST(Pdf, UntickedBoxesPrintNothing) {
  page::Volume volume = print(flowing({doc::Track{.count = 5}}));
  const std::string with_fields = Pdf(home_pdf(volume)).read_with("pdftoppm -r 40");
  std::erase_if(volume.pages[0].items,
                [](const page::Item& item) { return std::holds_alternative<page::TickBox>(item); });
  EXPECT_TRUE(with_fields == Pdf(home_pdf(volume)).read_with("pdftoppm -r 40"));
}

// Cairo leaves out a line that is much thinner than its tolerance, and the fill that goes with it.
TEST(Pdf, KeepsHairlinesAndWhatTheyEnclose) {
  const page::Path disc = page::Path::circle({50_pt, 50_pt}, 30_pt);
  const page::Stroke hairline{page::black, 0.1_pt};
  for (const page::Shape& shape :
       {page::Shape{disc, {}, hairline}, page::Shape{disc, page::black, hairline}}) {
    const Pdf pdf(home_pdf({.pages = {{.size = {100_pt, 100_pt}, .items = {shape}}}}));
    EXPECT_GT(std::ranges::count(pdf.read_with("pdftoppm -gray -aaVector no -r 72"), '\0'),
              shape.fill ? 2500 : 150);
  }
}

TEST(Pdf, ACardMeasuresItsSizeOnPaper) {
  const auto black = std::make_shared<const doc::Drawing>(doc::Drawing{
      {63_mm, 88_mm}, {doc::Shape{doc::Path::rectangle({-2_mm, -2_mm, 70_mm, 95_mm}), page::black}}});
  const page::Volume volume = print({.body = doc::Pieces{.pieces = {{.front = black}}}});
  const Point middle = page::ink_bounds(volume.pages[0].items[0])->centre();
  const Pdf pdf(home_pdf(volume));
  // Fifty pixels to the millimetre, along one line through the card. Its hairline outline covers 0.1 mm.
  const auto dark_length = [&](const std::string& strip) {
    const std::string pixels = pdf.read_with("pdftoppm -gray -r 1270 " + strip);
    return static_cast<double>(std::count(pixels.begin(), pixels.end(), '\0')) / 50 + 0.1;
  };
  EXPECT_NEAR(dark_length("-H 1 -y " + std::to_string(std::lround(middle.y.mm() * 50))), 63, 0.1);
  EXPECT_NEAR(dark_length("-W 1 -H 7000 -x " + std::to_string(std::lround(middle.x.mm() * 50))), 88, 0.1);
}

TEST(Pdf, APackOfDrawnPartsLooksLikeOneDrawnWhole) {
  const page::Volume rules = print(sample_rules()), deck = print(sample_deck(2)), nothing;
  const std::vector parts = {&rules, &nothing, &deck, &rules};
  const page::Volume pack = page::join_volumes("Pack", parts);
  ASSERT_EQ(pack.pages.size(), 2 * rules.pages.size() + deck.pages.size() + 1) << "a blank before the deck";
  const Pdf joined(exported(output::write_pdf,
                            {"pack", {shared(rules), shared(nothing), shared(deck), shared(rules)}, "Pack"})
                       .at("pack.pdf")),
      whole(home_pdf(pack));
  joined.read_with("qpdf --check");
  EXPECT_EQ(joined.text(), whole.text());
  EXPECT_TRUE(joined.read_with("pdftoppm -r 30") == whole.read_with("pdftoppm -r 30"));
}

TEST(Formats, GiveTheSameBytesWhateverElseIsBeingDrawn) {
  const auto everything = [] {
    const page::Volume rules = print(sample_rules()), deck = print(sample_deck(2));
    Files files = exported(output::write_pdf, {"pack", {shared(rules), shared(deck)}, "Pack"});
    files.merge(exported(output::write_press, alone(rules, "press")));
    files.merge(exported(output::write_png, alone(rules), {.dpi = 40}));
    files.merge(exported(output::write_svg, alone(rules)));
    files.merge(exported(output::write_tts, alone(deck, "deck")));
    return files;
  };
  const auto first = everything();
  auto other = std::async(std::launch::async, everything);
  for (const auto& files : {everything(), other.get()}) {
    for (const auto& [name, bytes] : first) EXPECT_TRUE(files.at(name) == bytes) << name;
  }
}

}  // namespace
}  // namespace muster::test

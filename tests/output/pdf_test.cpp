#include <future>
#include <nlohmann/json.hpp>

#include "output/pdf/cff.h"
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

TEST(Pdf, SpacedCapitalsCanBeSearchedFor) {
  doc::Document document = flowing({});
  document.tag = "Umpire eyes only";
  EXPECT_THAT(Pdf(home_pdf(print(document))).text(), HasSubstr("UMPIRE EYES ONLY"));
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
  const Rect box{10_pt, 10_pt, 20_pt, 20_pt};
  page::Volume volume{
      .pages = {{{1_in, 1_in}, {page::Shape{page::Path::rectangle(box), {}, page::Stroke{}}}}}};
  const std::string plain = Pdf(home_pdf(volume)).read_with("pdftoppm -r 40");
  volume.pages[0].items.emplace_back(page::TickBox{box});
  EXPECT_TRUE(plain == Pdf(home_pdf(volume)).read_with("pdftoppm -r 40"));
}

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

size_t count_of(const std::string& text, const std::string& part) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

TEST(Pdf, APackHoldsEachFontAndPictureOnce) {
  const page::Volume rules = print(sample_rules()), deck = print(sample_deck(2));
  ASSERT_EQ(rules.pages.size(), 1U);
  const Pdf pack(
      exported(output::write_pdf, {"pack", {shared(rules), shared({}), shared(deck), shared(rules)}, "Pack"})
          .at("pack.pdf"));
  const Pdf first(home_pdf(rules)), second(home_pdf(deck));
  pack.read_with("qpdf --check");
  EXPECT_EQ(pack.text(), first.text() + "\f" + second.text() + first.text()) << "a blank before the deck";
  EXPECT_TRUE(pack.read_with("pdftoppm -r 30 -f 3 -l 4") == second.read_with("pdftoppm -r 30"));
  const std::string fonts = pack.read_with("pdffonts");
  for (const char* name : {"+Vollkorn-Regular ", "+RobotoCondensed-Regular "})
    EXPECT_EQ(count_of(fonts, name), 1U) << fonts;
  EXPECT_EQ(count_of(pack.source(), "/Subtype /Image"), 1U);
}

TEST(Pdf, APackHasABookmarkForEachPartAndKeepsLinksWithinIt) {
  const auto rules = shared(print(sample_rules()));
  const Pdf pack(exported(output::write_pdf, {"pack", {rules, rules}, "Pack"}).at("pack.pdf"));
  const auto json = nlohmann::json::parse(pack.read_with("qpdf --json"));
  EXPECT_EQ(json["outlines"][1]["title"], "Règles");
  EXPECT_EQ(json["outlines"][1]["kids"][0]["destpageposfrom1"], 2);
  EXPECT_NE(json["acroform"]["fields"][0]["fullname"], json["acroform"]["fields"][3]["fullname"]);
  const auto object = [&](const std::string& name) { return json["qpdf"][1]["obj:" + name]["value"]; };
  for (const auto& page : json["pages"]) {
    std::vector<std::string> targets;
    const auto annotations = object(page["object"])["/Annots"];
    for (const auto& annotation : annotations) {
      if (object(annotation).contains("/Dest")) targets.push_back(object(annotation)["/Dest"][0]);
    }
    EXPECT_THAT(targets, testing::ElementsAre(page["object"].get<std::string>()));
  }
}

// One glyph, said to be each of the texts in turn.
page::Volume glyph_read_as(const std::vector<std::string>& texts) {
  const page::Volume sample = print(flowing({doc::Paragraph{"x"}}));
  static const page::GlyphRun model = *words_at(sample.pages[0], "x").run;
  page::Page page{{200_pt, 200_pt}};
  for (const std::string& text : texts) {
    page::GlyphRun run = model;
    run.text = text;
    run.origin = {20_pt, 30_pt * static_cast<double>(page.items.size() + 1)};
    page.items.emplace_back(run);
  }
  return {.pages = {page}};
}

TEST(Pdf, AGlyphThatStandsForSeveralTextsIsReadAsEach) {
  const output::Pages pages{
      "pack", {shared(glyph_read_as({"a", "b", "a"})), shared(glyph_read_as({"c"}))}, "Pack"};
  const Pdf pack(exported(output::write_pdf, pages).at("pack.pdf"));
  std::string text = pack.text();
  std::erase(text, '\n');
  EXPECT_EQ(text, "aba\fc\f");
  EXPECT_EQ(count_of(pack.source(), "/FontFile2"), 1U);
}

TEST(Pdf, TheGlyphsOfACidKeyedFontGoByTheirCids) {
  using namespace std::string_literals;
  // A header, a name, and a top dictionary with a registry and a charset at 24, which has two ranges.
  const std::string start = "\1\0\4\1"s + "\0\1\1\1\2A"s + "\0\1\1\1\12"s, charset = "\1\1\0\1\0\7\0"s;
  EXPECT_THAT(output::cids_in(start + "\x8B\x8B\x8B\14\36\34\0\30\17"s + charset, 4),
              testing::ElementsAre(0, 256, 257, 7));
  EXPECT_THAT(output::cids_in(start + "\x8B\x8B\x8B\14\1\34\0\30\17"s + charset, 4), testing::IsEmpty());
}

TEST(Formats, ACacheChangesNoByteAndKeepsNoVolumeAlive) {
  output::Cache cache(system::machine());
  const auto deck = shared(print(sample_deck(2)));
  for (const char* word : {"first", "Qвторой", "first"}) {
    output::Pages pages{"pack", {shared(print(flowing({doc::Paragraph{prose + word}}))), deck}, "Pack"};
    for (const auto& [exporter, limit] :
         {std::pair(&output::write_pdf, 300), {&output::write_press, 300}, {&output::write_press, 150}}) {
      Diagnostics diagnostics;
      std::string bytes;
      exporter(
          pages, {.ink_limit = limit}, cache, [&](output::File file) { bytes = std::move(file.bytes); },
          diagnostics);
      EXPECT_TRUE(bytes == exported(*exporter, pages, {.ink_limit = limit}).at("pack.pdf")) << word;
    }
    EXPECT_EQ(pages.parts[0].use_count(), 1);
  }
}

TEST(Formats, PagesKeptFromAnEarlierBuildChangeNoByte) {
  Diagnostics diagnostics;
  const theme::Theme theme = theme::load_theme("period", {}, *system::machine().own, {}, diagnostics);
  const impose::Printer printer(system::machine(), theme, theme.paper("a4"), diagnostics);
  output::Cache cache(system::machine());
  // The first page brings in a font or a glyph before the second does, or leaves that to it.
  for (const doc::Text& first :
       {doc::Text("Wait"), doc::Text("Waits"), doc::Text("Wait Q"), doc::italic("Wait"), doc::Text("Wait")}) {
    const doc::Blocks blocks = {doc::Paragraph{prose + first}, doc::PageBreak{},
                                doc::Paragraph{prose + "Q" + doc::italic("Go")}, doc::PageBreak{},
                                doc::Track{.count = 3}};
    const output::Pages pages = alone(printer.print(flowing(blocks), diagnostics));
    std::string bytes;
    output::write_pdf(
        pages, {}, cache, [&](output::File file) { bytes = std::move(file.bytes); }, diagnostics);
    EXPECT_TRUE(bytes == exported(output::write_pdf, pages).at("file.pdf")) << doc::plain_text(first);
  }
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

#include "art/raster.h"
#include "output/readers.h"

namespace muster::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Pdf press(const page::Volume& volume, const output::Options& options = {}) {
  return Pdf(exported(output::write_press, alone(volume), options).at("file.pdf"));
}

// The most of each ink anywhere on the first page, and then of all four together, in per cent.
std::array<int, 5> most_ink(const Pdf& pdf) {
  const std::string samples = pdf.samples("pamcmyk32");
  std::array<int, 5> most{};
  for (size_t n = 0; n + 3 < samples.size(); n += 4) {
    int total = 0;
    for (size_t ink = 0; ink < 4; ++ink) {
      total += static_cast<uint8_t>(samples[n + ink]);
      most[ink] = std::max<int>(most[ink], static_cast<uint8_t>(samples[n + ink]));
    }
    most[4] = std::max(most[4], total);
  }
  for (int& amount : most) amount = amount * 100 / 255;
  return most;
}

page::Volume one_card(doc::Marks marks) {
  const auto face = std::make_shared<const doc::Drawing>(doc::Drawing{{2_in, 2_in}, std::move(marks)});
  return print({.body = doc::Pieces{.pieces = {{"Only", face}}}});
}

doc::Shape ground_of(page::Colour colour) {
  return {doc::Path::rectangle({-1_in, -1_in, 4_in, 4_in}), colour};
}

TEST(Press, HasWhatPdfX1aDemandsAndNothingItForbids) {
  const Pdf pdf = press(print(sample_rules()));
  EXPECT_THAT(pdf.read_with("qpdf --check"),
              testing::AllOf(HasSubstr("PDF Version: 1.3"), HasSubstr("No syntax")));
  const std::string source = pdf.source();
  for (const char* wanted : {"(PDF/X-1a:2001)", "/GTS_PDFX", "/DestOutputProfile", "/TrimBox", "/BleedBox",
                             "/Trapped /False", "/ID", "/DeviceCMYK"}) {
    EXPECT_NE(source.find(wanted), std::string::npos) << wanted;
  }
  for (const char* forbidden :
       {"/DeviceRGB", "/ICCBased", "/SMask", "/Annots", "/Transparency", " rg\n", " RG\n"}) {
    EXPECT_EQ(source.find(forbidden), std::string::npos) << forbidden;
  }
  EXPECT_THAT(pdf.read_with("pdffonts"), Not(HasSubstr(" no ")));
  for (const char* words : {"fortifications", "difficult", "Отряд офицер Όταν 12″ ≤ ½"})
    EXPECT_THAT(pdf.text(), HasSubstr(words));
}

TEST(Press, TextAndRulesAreOnTheBlackPlateAlone) {
  const doc::Table table{.rows = {{{"Roll"}, {"Result"}}}, .caption = "Caption"};
  const doc::Flow flow{
      {doc::Paragraph{prose}, table, doc::Image{svg_asset(R"(<circle cx="48" cy="48" r="40"/>)")}},
      1,
      doc::Flow::Opening::none};
  EXPECT_THAT(most_ink(press(print({.body = flow}))), testing::ElementsAre(0, 0, 0, 100, 100));
}

TEST(Press, AGreyPictureIsOnTheBlackPlateAlone) {
  EXPECT_THAT(most_ink(press(one_card({doc::Picture{png_asset(600, 0xFF000000), {{}, {}, 2_in, 2_in}}}))),
              testing::ElementsAre(0, 0, 0, 100, 100));
}

// From black to brown across its width, with its first pixel transparent if asked.
page::Item painting(bool has_hole, bool is_grey = false) {
  page::Bitmap bitmap{600, 600};
  for (uint32_t n = 0; n < 600 * 600; ++n) {
    const uint32_t level = n % 600 / 5, red = is_grey ? level : level * 3 / 2;
    bitmap.pixels.push_back(n == 0 && has_hole ? 0 : 0xFF000000 | red << 16 | level << 8 | level);
  }
  return page::Picture{std::make_shared<const page::Image>(art::image_of(bitmap)), {{}, {}, 2_in, 2_in}};
}

Pdf press_of(page::Items items) { return press({.pages = {{{2_in, 2_in}, std::move(items)}}}); }

// The most that any ink differs, away from the edges.
int ink_difference(const Pdf& one, const Pdf& other) {
  const std::string a = one.samples("pamcmyk32"), b = other.samples("pamcmyk32");
  int most = 0;
  for (size_t n = size_t{800} * 20; n < size_t{800} * 180; ++n) {
    if (n % 800 > 16 && n % 800 < 784)
      most = std::max(most, std::abs(static_cast<uint8_t>(a.at(n)) - static_cast<uint8_t>(b.at(n))));
  }
  return most;
}

TEST(Press, TransparencyChangesNoInkOfThePictureOrOfWhatLiesBeneath) {
  const Pdf opaque = press_of({painting(false)});
  EXPECT_LE(ink_difference(opaque, press_of({painting(true)})), 4);
  const page::Picture glass{
      load_image(asset("glass.png", art::png_of({300, 300, std::vector<uint32_t>(90'000)}))),
      {0.5_in, 0.5_in, 1_in, 1_in}};
  EXPECT_LE(ink_difference(opaque, press_of({painting(false), glass})), 4);
  const page::Shape grey{page::Path::rectangle({{}, {}, 2_in, 2_in}), page::rgb(0x505050)};
  EXPECT_LE(ink_difference(press_of({grey}), press_of({grey, glass})), 1);
  EXPECT_THAT(most_ink(press_of({painting(true, true)})), testing::ElementsAre(0, 0, 0, 100, 100));
}

TEST(Press, OnlyWhatIsTranslucentInAnSvgBecomesABitmap) {
  const std::string opaque =
      R"svg(<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
                                   <rect width="96" height="96" fill="url(#g)"/>)svg";
  const auto pressed = [](const std::string& svg) {
    return press(one_card({doc::Picture{svg_asset(svg), {{}, {}, 2_in, 2_in}}}));
  };
  EXPECT_THAT(pressed(opaque).source(),
              testing::AllOf(HasSubstr("/ShadingType 2"), Not(HasSubstr("/Subtype /Image")),
                             Not(HasSubstr("/DeviceRGB"))));
  EXPECT_THAT(pressed(opaque + R"(<rect x="24" y="24" width="24" height="24" opacity="0.5"/>)").source(),
              testing::AllOf(HasSubstr("/ShadingType 2"),
                             testing::AnyOf(HasSubstr("/Width 300"), HasSubstr("/Width 301")),
                             Not(HasSubstr("/ca ")), Not(HasSubstr("/Transparency"))));
}

TEST(Press, APackHasItsPartsAsTheyAreAlone) {
  const auto deck = shared(print(sample_deck(2)));
  const Pdf pack(exported(output::write_press, {"pack", {deck, deck}, "Pack"}).at("pack.pdf"));
  EXPECT_EQ(pack.text(), press(*deck).text() + press(*deck).text());
}

TEST(Press, BlackTextOverprintsAndWhiteTextKnocksOut) {
  const auto holes_in_yellow = [](page::Colour colour) {
    const doc::Lettering letter{.text = "M", .place = {{1_in, 1_in}}, .size = 80_pt, .colour = colour};
    const std::string samples =
        press(one_card({ground_of(page::rgb(0xFFE000)), letter})).samples("pamcmyk32");
    int holes = 0;
    for (size_t n = 2; n < samples.size(); n += 4) holes += samples[n] == 0;
    return holes;
  };
  EXPECT_EQ(holes_in_yellow(page::black), 0);
  EXPECT_GT(holes_in_yellow(page::white), 500);
}

TEST(Press, KeepsWithinTheInkLimit) {
  for (const doc::Mark& dark : doc::Marks{ground_of(page::rgb(0x200010)),
                                          doc::Picture{png_asset(600, 0xFF100008), {{}, {}, 2_in, 2_in}}}) {
    EXPECT_THAT(most_ink(press(one_card({dark})))[4], testing::AllOf(testing::Gt(250), testing::Le(301)));
    EXPECT_THAT(most_ink(press(one_card({dark}), {.ink_limit = 240}))[4],
                testing::AllOf(testing::Gt(230), testing::Le(240)));
  }
}

TEST(Press, BlackTextOnAStrongColourKeepsWithinTheInkLimit) {
  const doc::Lettering letter{.text = "M", .place = {{1_in, 1_in}}, .size = 80_pt, .colour = page::black};
  EXPECT_LE(most_ink(press(one_card({ground_of(page::rgb(0xC00000)), letter}), {.ink_limit = 240}))[4], 240);
}

// In squares of ten points: the two differ a little in colour, and must not differ in where anything is.
TEST(Press, LooksLikeTheHomePdf) {
  for (const doc::Document& document : {sample_rules(), sample_deck(4)}) {
    page::Volume volume = print(document);
    volume.cards.clear();
    const std::string options = "pdftoppm -r 144 -l 1 -W 1180 -H 1680";
    const std::string home = Pdf(home_pdf(volume)).read_with(options),
                      shop = press(volume).read_with(options + " -x 18 -y 18");
    ASSERT_EQ(home.size(), shop.size());
    constexpr size_t side = 20, channels = 3, row = 1180 * channels;
    std::vector<int> difference(59 * size_t{84});
    for (size_t n = 0, start = home.size() - row * 1680; start + n < home.size(); ++n) {
      difference[n / row / side * 59 + n % row / channels / side] +=
          static_cast<uint8_t>(home[start + n]) - static_cast<uint8_t>(shop[start + n]);
    }
    for (const int sum : difference) ASSERT_LT(std::abs(sum) / (side * side * channels), 28U);
  }
}

TEST(Press, CardsComeOneToAPageWithBleedAndTheirBacks) {
  const Pdf pdf = press(print(sample_deck(2)));
  const std::string about = pdf.read_with("pdfinfo -box");
  EXPECT_THAT(about, testing::ContainsRegex("MediaBox: +0.00 +0.00 +198.00 +270.00"));
  EXPECT_THAT(about, testing::ContainsRegex("TrimBox: +9.00 +9.00 +189.00 +261.00"));
  std::string text = pdf.text();
  std::erase(text, '\n');
  EXPECT_EQ(text, "Card 0\fBack\fCard 0\fBack\fCard 1\fBack\f");
  EXPECT_LT(static_cast<uint8_t>(pdf.read_with("pdftoppm -gray -r 72 -f 2 -l 2").back()), 128);
}

TEST(Press, WarnsOfCoarsePicturesAndTextNearTheCut) {
  Diagnostics diagnostics;
  exported(output::write_press,
           alone(one_card({doc::Picture{png_asset(100, 0xFF336699), {{}, {}, 2_in, 2_in}},
                           doc::Lettering{.text = "Edge", .place = {{1_in, 2_mm}}}})),
           {}, diagnostics);
  ASSERT_EQ(diagnostics.all().size(), 2U);
  EXPECT_EQ(diagnostics.all()[0].code, Code::low_resolution);
  EXPECT_THAT(diagnostics.all()[0].message, HasSubstr("50 dpi"));
  EXPECT_EQ(diagnostics.all()[1].code, Code::unsafe_zone);
}

TEST(Press, RefusesAProfileThatIsNotForAPress) {
  const output::Profile text{"text.icc", host::Bytes::of("text")};
  EXPECT_EQ(error_of([&] { press(one_card({}), {.profile = text}); }).code, Code::type);
}

}  // namespace
}  // namespace muster::test

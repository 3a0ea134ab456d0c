#include "art/svg.h"

#include "art/svg_reader.h"
#include "output/readers.h"

namespace muster::art {
namespace {

using test::svg_asset;

constexpr int side = 96;

// For a picture that is plain already, in the manner of resvg's. The machine draws what must be drawn.
class PlainDecoder : public host::SvgDecoder {
 public:
  std::variant<std::string, host::SvgFault> reduce(std::string_view svg) const override {
    return std::string(svg);
  }
  std::variant<host::SvgPixels, host::SvgFault> draw(std::string_view svg, int width) const override {
    return system::machine().svg->draw(svg, width);
  }
};

std::shared_ptr<const page::Image> load_plain(const page::Asset& file) {
  return Gallery(std::make_shared<PlainDecoder>()).load(file, {});
}

page::Items placed(const std::shared_ptr<const page::Image>& image) {
  return {page::Picture{image, {{}, {}, 1_pt * side, 1_pt * side}}};
}

size_t bitmaps_in(const page::Image& image) {
  size_t count = 0;
  page::for_each_item(*image.vectors, [&](const page::Item& item, const page::Transform&) {
    count += std::holds_alternative<page::Picture>(item);
  });
  return count;
}

// Each of these is three bytes to a pixel, on white.

std::string drawn_by_host(const page::Asset& file) {
  const std::string rgba = std::get<host::SvgPixels>(system::machine().svg->draw(file->bytes, side)).rgba;
  std::string rgb;
  for (size_t at = 0; at < rgba.size(); ++at) {
    if (at % 4 < 3) rgb += static_cast<char>(rgba[at] + ~rgba[at | 3]);
  }
  return rgb;
}

std::string drawn_by_cairo(const std::shared_ptr<const page::Image>& image) {
  output::CairoPainter painter;
  const page::Bitmap bitmap = output::rasterise(placed(image), {}, side, side, painter);
  std::string rgb;
  for (const uint32_t pixel : bitmap.pixels)
    rgb += {static_cast<char>(pixel >> 16), static_cast<char>(pixel >> 8), static_cast<char>(pixel)};
  return rgb;
}

std::string drawn_from_pdf(const std::shared_ptr<const page::Image>& image) {
  const test::Pdf pdf(test::home_pdf({.pages = {{{1_pt * side, 1_pt * side}, placed(image)}}}));
  const std::string picture = pdf.read_with("pdftoppm -r 72");
  return picture.substr(picture.size() - size_t{side} * side * 3);
}

// Programs differ along edges, so only a few samples may be far out.
void expect_alike(const std::string& drawn, const std::string& wanted) {
  ASSERT_EQ(drawn.size(), wanted.size());
  size_t far_out = 0, inked = 0;
  for (size_t n = 0; n < drawn.size(); ++n) {
    far_out += std::abs(static_cast<uint8_t>(drawn[n]) - static_cast<uint8_t>(wanted[n])) > 40;
    inked += static_cast<uint8_t>(wanted[n]) < 215;
  }
  EXPECT_LT(far_out, inked / 12);
}

struct Sample {
  const char* name;
  size_t bitmaps;
  std::string svg;
};

const std::string square = R"(d="M 8 8 L 88 8 L 88 88 L 8 88 Z")";
const std::string stops =
    R"(<stop offset="0.2" stop-color="#ff0000"/><stop offset="0.5" stop-color="#ffff00"/><stop offset="0.9" stop-color="#0000ff"/>)";
const std::string red_and_blue =
    "data:image/png;base64,"
    "iVBORw0KGgoAAAANSUhEUgAAACAAAAAgCAMAAABEpIrGAAADAFBMVEX/"
    "AAAAAP8AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACAwGKEAAAAFklEQVR4"
    "2mNgGAWjAAkwEgCjCkaUAgAUPgIB81IW9QAAAABJRU5ErkJggg==";

const Sample samples[] = {
    {"strokes", 0,
     R"(<path fill="#aa3333" stroke="#000080" stroke-width="8" stroke-linecap="square" stroke-dasharray="16 24" stroke-dashoffset="-4" paint-order="stroke" )" +
         square + "/>"},
    {"holes", 0,
     R"svg(<g transform="matrix(0 1 -1 0 96 0)"><path fill-rule="evenodd" d="M 0 0 L 96 0 Q 96 96 0 96 Z M 16 16 L 64 16 L 64 48 L 16 48 Z"/></g>)svg"},
    {"linear", 0,
     R"(<linearGradient id="g" x1="0" y1="0" x2="1" y2="0.5">)" + stops +
         R"svg(</linearGradient><path fill="url(#g)" d="M 8 48 C 8 -16 88 -16 88 48 L 48 88 Z"/>)svg"},
    {"radial", 0,
     R"(<radialGradient id="g" cx="0.5" cy="0.5" r="0.5" fx="0.3" fy="0.5">)" + stops +
         R"svg(</radialGradient><path fill="url(#g)" )svg" + square + "/>"},
    {"clip", 0,
     R"svg(<clipPath id="c" transform="matrix(1 0 0 1 16 0)"><path d="M 0 0 L 48 0 L 48 64 L 0 64 Z"/></clipPath><g clip-path="url(#c)"><path )svg" +
         square + "/></g>"},
    {"opacity", 0,
     R"(<g opacity="0.5"><path fill="#ff0000" )" + square +
         R"(/><path fill="#0000ff" fill-opacity="0.7" d="M 0 0 L 64 0 L 0 64 Z"/></g>)"},
    {"pattern", 0,
     R"svg(<pattern id="p" x="4" y="0" width="32" height="32" patternUnits="userSpaceOnUse"><path d="M 0 0 L 24 0 L 24 24 L 0 24 Z"/></pattern><path fill="url(#p)" )svg" +
         square + "/>"},
    {"bitmap", 1, R"(<image x="0" y="0" width="96" height="96" href=")" + red_and_blue + R"("/>)"},
    {"blur between vectors", 1,
     R"svg(<filter id="f"><feGaussianBlur stdDeviation="3"/></filter><g transform="matrix(1 0 0 1 4 0)"><path fill="#ffcc00" )svg" +
         square +
         R"svg(/><g filter="url(#f)"><path d="M 24 24 L 72 24 L 72 72 Z"/></g><path fill="#008000" d="M 0 40 L 80 40 L 80 56 L 0 56 Z"/></g>)svg"},
    {"mask", 1,
     R"svg(<mask id="m"><path fill="#ffffff" d="M 0 0 L 96 0 L 0 96 Z"/></mask><g mask="url(#m)"><path )svg" +
         square + "/></g>"},
    {"fading", 1,
     R"svg(<linearGradient id="g" x1="0" y1="0" x2="1" y2="0"><stop offset="0" stop-color="#ff0000"/><stop offset="1" stop-color="#ff0000" stop-opacity="0"/></linearGradient><path fill="url(#g)" )svg" +
         square + "/>"},
};

TEST(Svg, LooksAsItsDecoderDrawsItAndIsVectorsWhereItCanBe) {
  for (const Sample& sample : samples) {
    SCOPED_TRACE(sample.name);
    const page::Asset file = svg_asset(sample.svg);
    for (const auto& image : {test::load_image(file), load_plain(file)}) {
      EXPECT_EQ(image->natural_size.width, 1_in);
      EXPECT_EQ(bitmaps_in(*image), sample.bitmaps);
      expect_alike(drawn_by_cairo(image), drawn_by_host(file));
      expect_alike(drawn_from_pdf(image), drawn_by_host(file));
    }
  }
}

TEST(Svg, MayHaveStyleSheetsTextAndLinks) {
  const page::Asset file = svg_asset(
      R"(<style>.filter { fill: teal }</style><a href="https://example.org"><circle class="filter" cx="48" cy="30" r="28"/></a>
                                        <text y="90" font-size="30">Hi</text>)");
  const auto image = test::load_image(file);
  EXPECT_EQ(bitmaps_in(*image), 0U);
  expect_alike(drawn_from_pdf(image), drawn_by_host(file));
}

TEST(Svg, ReadsNoOtherFileAndSaysSo) {
  const test::Scratch scratch;
  const std::string path = scratch.write("red.png", test::png_asset(8, 0xFFFF0000)->bytes);
  for (const std::string& address : {path, "file://" + path}) {
    const page::Asset file = svg_asset(R"(<image width="96" height="96" href=")" + address + R"("/>)");
    EXPECT_TRUE(test::load_image(file)->vectors->empty());
    const Diagnostic finding = test::only_finding(test::flowing({doc::Image{file}}));
    EXPECT_EQ(finding.severity, Severity::warning);
    EXPECT_THAT(finding.message, testing::HasSubstr(address));
  }
}

TEST(Svg, IsStoppedIfItWouldDrawForEver) {
  std::string content = R"(<filter id="f"><feTurbulence baseFrequency="0.9" numOctaves="9"/></filter>)";
  for (int n = 0; n < 3000; ++n) content += R"svg(<rect width="96" height="96" filter="url(#f)"/>)svg";
  EXPECT_EQ(test::error_of([&] { test::load_image(svg_asset(content)); }).code, Code::limit);
}

TEST(Svg, TheReaderLeavesEndlessReferencesToTheHost) {
  const auto layers = read_plain_svg(
      svg_asset(R"(<defs><g id="a"><use href="#a"/><use href="#a"/></g></defs><use href="#a"/>)")->bytes,
      [](double, double) {});
  EXPECT_FALSE(layers.value_or(SvgLayers()).between.empty());
}

TEST(Svg, AHostWithoutADecoderSaysSo) {
  EXPECT_EQ(
      test::error_of([] { Gallery(std::make_shared<host::SvgDecoder>()).load(svg_asset(""), {}); }).code,
      Code::output);
}

}  // namespace
}  // namespace muster::art

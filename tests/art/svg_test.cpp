#include "art/svg.h"

#include "art/svg_links.h"
#include "art/svg_reader.h"
#include "art/url.h"
#include "base/split_mix.h"
#include "output/readers.h"

namespace muster::art {
namespace {

using test::svg_asset;

constexpr int side = 96;

// For a picture that is plain already, in the manner of resvg's. The machine draws what must be drawn.
class PlainDecoder : public host::SvgDecoder {
 public:
  std::variant<std::string, host::SvgFault> reduce(std::string_view svg, int) const override {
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
std::string red_and_blue_png() {
  page::Bitmap bitmap{32, 32};
  for (int n = 0; n < 32 * 32; ++n) bitmap.pixels.push_back(n % 32 < 16 ? 0xFFFF0000 : 0xFF0000FF);
  return output::encode_png(bitmap, 0);
}

std::string image_at(const std::string& address) {
  return R"(<image width="96" height="96" href=")" + address + R"("/>)";
}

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
    {"bitmap", 1, image_at(data_url_of("image/png", red_and_blue_png()))},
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

TEST(Svg, ItsDecoderReadsNoOtherFile) {
  const test::Scratch scratch;
  const std::string path = scratch.write("red.png", red_and_blue_png());
  for (const std::string& address : {path, "file://" + path})
    EXPECT_TRUE(test::load_image(svg_asset(image_at(address)))->vectors->empty());
}

page::Asset with_links(const std::string& content, const std::map<std::string, std::string>& kit,
                       Diagnostics& diagnostics) {
  page::AssetFile file{"art/map.svg", svg_asset(content)->bytes};
  const auto read = [&](const std::string& path) {
    if (!kit.contains(path)) throw Error(Code::missing_file, {}, "there is no such file");
    return kit.at(path);
  };
  embed_links(file, read, diagnostics);
  return std::make_shared<const page::AssetFile>(file);
}

TEST(Svg, ShowsLinkedPicturesAndKeepsALinkedSvgAsVectors) {
  const std::string disc = R"(<circle cx="48" cy="48" r="30" fill="teal"/>)";
  Diagnostics diagnostics;
  const auto image = test::load_image(with_links(
      image_at("R%20&amp;%20B.png") + "<!-- " + image_at("gone.png") + " -->" + image_at("parts/disc.svg"),
      {{"art/R & B.png", red_and_blue_png()}, {"art/parts/disc.svg", svg_asset(disc)->bytes}}, diagnostics));
  EXPECT_THAT(diagnostics.all(), testing::IsEmpty());
  EXPECT_FALSE(image->is_drawn);
  EXPECT_NEAR(page::dpi_of({image, {{}, {}, 1_in, 1_in}}), 32, 0.1);
  const std::string wanted =
      drawn_by_host(svg_asset(image_at(data_url_of("image/png", red_and_blue_png())) + disc));
  expect_alike(drawn_by_cairo(image), wanted);
  expect_alike(drawn_from_pdf(image), wanted);
}

TEST(Svg, APictureUnderAMaskShowsItsOwnPixelsAndOneBesideItIsLeftAlone) {
  const std::string picture = image_at(data_url_of("image/png", red_and_blue_png()));
  const page::Asset file = svg_asset(
      R"svg(<mask id="m"><path fill="#fff" d="M 0 0 L 96 0 L 0 96 Z"/></mask><g mask="url(#m)">)svg" +
      picture + R"svg(</g><g transform="matrix(0.3 0 0 0.3 64 64)">)svg" + picture + "</g>");
  for (const auto& image : {test::load_image(file), load_plain(file)}) {
    expect_alike(drawn_by_cairo(image), drawn_by_host(file));
    EXPECT_EQ(bitmaps_in(*image), 2U);
    EXPECT_GT(page::dpi_of({image, {{}, {}, 1_in, 1_in}}, {}, true), 1000);
  }
}

TEST(Svg, WarnsOfEachLinkThatItCannotFollow) {
  const std::map<std::string, std::string> kit = {{"art/a.gif", "GIF89a"},
                                                  {"art/self.svg", svg_asset(image_at("self.svg"))->bytes}};
  for (const std::string& content :
       {image_at("gone.png"), image_at("file:///a.png"), image_at("https://example.org/a.png"),
        image_at("a.gif"), image_at("self.svg"), std::string(R"(<use href="self.svg#a"/>)")}) {
    Diagnostics diagnostics;
    with_links(content, kit, diagnostics);
    ASSERT_EQ(diagnostics.all().size(), 1U) << content;
    EXPECT_EQ(diagnostics.all()[0].severity, Severity::warning);
    EXPECT_THAT(diagnostics.all()[0].message, testing::HasSubstr("which is left out"));
  }
}

TEST(Svg, WithAPictureCutShortIsRefused) {
  const page::Asset file = svg_asset(image_at(data_url_of("image/png", red_and_blue_png().substr(0, 60))));
  EXPECT_EQ(test::error_of([&] { test::load_image(file); }).message,
            "a picture within 'art.svg' is cut short");
}

TEST(Svg, MayHoldAPictureOfManyMegabytes) {
  page::Bitmap noise{1600, 1600};
  for (uint64_t state = 0; noise.pixels.size() < size_t{1600} * 1600;)
    noise.pixels.push_back(split_mix(state) | 0xFF000000);
  const std::string picture = image_at(data_url_of("image/png", output::encode_png(noise, 0)));
  ASSERT_GT(picture.size(), 10'000'000U);
  EXPECT_NEAR(page::dpi_of({test::load_image(svg_asset(picture)), {{}, {}, 1_in, 1_in}}), 1600, 1);
}

TEST(Svg, MasksAreDrawnToSuitThePrintedSizeOrElseWarn) {
  const page::Asset file = test::asset(
      "strip.svg", R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="960" height="9"><mask id="m">
      <circle cx="9" cy="4" r="4" fill="#fff"/></mask><rect width="960" height="9" mask="url(#m)"/></svg>)svg");
  const auto printed = [&](Length width, Diagnostics& diagnostics) {
    const doc::Drawing map{{width, 2_in}, {doc::Picture{file, {{}, {}, width, 2_in}}}};
    double dpi = 0;
    const page::Volume volume =
        test::print({.body = doc::Tiled{std::make_shared<const doc::Drawing>(map)}}, diagnostics);
    page::for_each_item(volume.pages.at(1).items,
                        [&](const page::Item& item, const page::Transform& to_page) {
                          if (const auto* picture = std::get_if<page::Picture>(&item))
                            dpi = page::dpi_of(*picture, to_page);
                        });
    return dpi;
  };
  Diagnostics diagnostics;
  EXPECT_GE(printed(24_in, diagnostics), 300);
  EXPECT_THAT(diagnostics.all(), testing::IsEmpty());
  EXPECT_LT(printed(100_in, diagnostics), 150);
  ASSERT_FALSE(diagnostics.all().empty());
  EXPECT_EQ(diagnostics.all()[0].code, Code::low_resolution);
}

std::string left_to_the_host(const std::string& content) {
  return read_plain_svg(svg_asset(content)->bytes, [](const std::string&) { return nullptr; })
      .value_or(SvgLayers())
      .between;
}

TEST(Svg, WhatWouldBeEndlessAsVectorsIsLeftToTheHost) {
  const std::string coat = "<path " + square + "/>";
  std::string coats;
  for (int n = 0; n < 5000; ++n) coats += coat;
  EXPECT_EQ(left_to_the_host(coat), "");
  EXPECT_NE(left_to_the_host(coats), "");
  EXPECT_NE(left_to_the_host(R"(<path stroke="#000" stroke-dasharray="0.01" d="M 0 0 L 9000000 9"/>)"), "");
  EXPECT_NE(
      left_to_the_host(R"(<defs><g id="a"><use href="#a"/><use href="#a"/></g></defs><use href="#a"/>)"), "");
  EXPECT_NE(left_to_the_host(
                R"(<radialGradient id="g" spreadMethod="repeat" cx="0" cy="0" fx="0" fy="0" r="0.00002">)" +
                stops + R"svg(</radialGradient><path fill="url(#g)" )svg" + square + "/>"),
            "");
}

TEST(Svg, IsStoppedIfItWouldDrawForEver) {
  std::string content = R"(<filter id="f"><feTurbulence baseFrequency="0.9" numOctaves="9"/></filter>)";
  for (int n = 0; n < 3000; ++n) content += R"svg(<rect width="96" height="96" filter="url(#f)"/>)svg";
  EXPECT_EQ(test::error_of([&] { test::load_image(svg_asset(content)); }).code, Code::limit);
}

TEST(Svg, AHostWithoutADecoderSaysSo) {
  EXPECT_EQ(
      test::error_of([] { Gallery(std::make_shared<host::SvgDecoder>()).load(svg_asset(""), {}); }).code,
      Code::output);
}

}  // namespace
}  // namespace muster::art

#include "art/gallery.h"
#include "art/icons.h"
#include "output/readers.h"

namespace muster::art {
namespace {

using test::asset;
using test::svg_asset;

std::string red_png() { return output::encode_png({30, 15, std::vector<uint32_t>(450, 0xFFFF0000)}, 0); }

Diagnostic refusal_of(const page::Asset& file) {
  return test::error_of([&] { test::load_image(file); });
}

uint32_t middle_pixel(const page::Asset& file) {
  output::CairoPainter painter;
  return output::rasterise({page::Picture{test::load_image(file), {{}, {}, 9_pt, 9_pt}}}, {}, 9, 9, painter)
      .pixels[40];
}

TEST(Icons, EachDrawsSomethingWithinItsBox) {
  const Rect box{10_pt, 20_pt, 150_pt, 100_pt};
  const std::string manual = test::read_file(MUSTER_SOURCE_DIR "/docs/themes.md");
  for (const std::string& name : icon_names()) {
    output::CairoPainter painter;
    const page::Bitmap bitmap = output::rasterise(draw_icon(name, box, page::black), {}, 170, 140, painter);
    size_t inside = 0, outside = 0;
    for (int n = 0; n < 170 * 140; ++n) {
      const int row = n / 170;
      if (bitmap.pixels[n] != 0xFFFFFFFF)
        ++(box.contains({1_pt * (n % 170), 1_pt * row, 1_pt, 1_pt}) ? inside : outside);
    }
    EXPECT_GT(inside, 500U) << name;
    EXPECT_EQ(outside, 0U) << name;
    EXPECT_NE(manual.find("`" + name + "`"), std::string::npos) << name << " is not in the manual";
  }
  EXPECT_TRUE(is_icon("Mounted infantry"));
  EXPECT_FALSE(is_icon("zeppelin"));
}

TEST(Gallery, DecodesAPngOnce) {
  Gallery gallery(system::machine().svg);
  const page::Asset file = asset("red.png", red_png());
  const auto image = gallery.load(file, {});
  EXPECT_EQ(image->bitmap.pixels, std::vector<uint32_t>(450, 0xFFFF0000));
  EXPECT_DOUBLE_EQ(image->natural_size.width / image->natural_size.height, 2);
  EXPECT_EQ(gallery.load(file, {}), image);
}

TEST(Gallery, KeepsAJpegAsItIs) {
  const test::Scratch scratch;
  scratch.write("page.pdf", test::home_pdf({.pages = {{{1_in, 2_in}}}}));
  const std::string jpeg = test::tool_output("pdftoppm -jpeg -r 50 " + (scratch / "page.pdf").string());
  const auto image = test::load_image(asset("page.jpg", jpeg));
  EXPECT_EQ(image->kind, page::Image::Kind::jpeg);
  EXPECT_EQ(image->bitmap.height, 100);
  const std::string pdf =
      test::home_pdf({.pages = {{{1_in, 2_in}, {page::Picture{image, {{}, {}, 1_in, 2_in}}}}}});
  EXPECT_NE(pdf.find(jpeg), std::string::npos);
  EXPECT_EQ(refusal_of(asset("cut.jpg", jpeg.substr(0, 200))).code, Code::type);
}

TEST(Gallery, RefusesWhatIsDamagedOrNotAPicture) {
  for (const std::string& bytes : {std::string(), std::string("GIF89a"), red_png().substr(0, 9),
                                   red_png().substr(0, 70), std::string("<svg><g></svg>")}) {
    const Diagnostic refusal = refusal_of(asset("bad.png", bytes));
    EXPECT_EQ(refusal.code, Code::type);
    EXPECT_THAT(refusal.message, testing::HasSubstr("'bad.png'"));
  }
}

TEST(Gallery, RefusesAHugePictureBeforeDecodingIt) {
  std::string png = red_png();
  png[17] = png[21] = 1;
  EXPECT_EQ(refusal_of(asset("huge.png", png)).code, Code::limit);
}

TEST(Svg, IsDrawnAtItsNaturalSize) {
  const page::Asset plain = svg_asset(R"(<rect width="96" height="96" fill="#00f"/>)");
  const auto image = test::load_image(plain);
  EXPECT_EQ(image->natural_size.width, 1_in);
  EXPECT_EQ(middle_pixel(plain), 0xFF0000FF);
  const page::Asset shifted = svg_asset(
      R"svg(<filter id="f"><feOffset dx="1"/></filter><rect width="96" height="96" fill="#00f" filter="url(#f)"/>)svg");
  EXPECT_EQ(test::load_image(shifted)->kind, page::Image::Kind::bitmap);
  EXPECT_EQ(middle_pixel(shifted), 0xFF0000FF);
}

TEST(Svg, ReadsNoOtherFile) {
  const test::Scratch scratch;
  const std::string path = scratch.write("red.png", red_png());
  for (const std::string& address : {path, "file://" + path}) {
    EXPECT_EQ(middle_pixel(svg_asset(R"(<image width="96" height="96" href=")" + address + R"("/>)")),
              0xFFFFFFFF);
  }
}

TEST(Svg, IsStoppedIfItWouldDrawForEver) {
  std::string content = R"(<filter id="f"><feTurbulence baseFrequency="0.9" numOctaves="9"/></filter>)";
  for (int n = 0; n < 3000; ++n) content += R"svg(<rect width="96" height="96" filter="url(#f)"/>)svg";
  EXPECT_EQ(refusal_of(svg_asset(content)).code, Code::limit);
}

}  // namespace
}  // namespace muster::art

#include "art/gallery.h"
#include "art/icons.h"
#include "base/strings.h"
#include "output/readers.h"

namespace muster::art {
namespace {

using test::asset;

std::string red_png() { return output::encode_png({30, 15, std::vector<uint32_t>(450, 0xFFFF0000)}, 0); }

Diagnostic refusal_of(const page::Asset& file) {
  return test::error_of([&] { test::load_image(file); });
}

TEST(Icons, EachDrawsSomethingWithinItsBox) {
  const Rect box{10_pt, 20_pt, 150_pt, 100_pt};
  const std::string manual = name_key(test::read_file(MUSTER_SOURCE_DIR "/docs/themes.md"));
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
    EXPECT_NE(manual.find(name_key("`" + replace_all(name, unit_symbol_prefix, "") + "`")), std::string::npos)
        << name << " is not in the manual";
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
  EXPECT_EQ(gallery.load(asset("red.png", red_png()), {}), image) << "read again for another build";
  EXPECT_EQ(gallery.load(asset("red.png", test::png_asset(4, 0xFF00FF00)->bytes), {})->bitmap.width, 4);
}

TEST(Gallery, KeepsAJpegAsItIs) {
  const test::Scratch scratch;
  scratch.write("page.pdf", test::home_pdf({.pages = {{{1_in, 2_in}}}}));
  const std::string jpeg = test::tool_output("pdftoppm -jpeg -r 50 " + (scratch / "page.pdf").string());
  const auto image = test::load_image(asset("page.jpg", jpeg));
  EXPECT_EQ(image->bitmap.height, 100);
  const std::string pdf =
      test::home_pdf({.pages = {{{1_in, 2_in}, {page::Picture{image, {{}, {}, 1_in, 2_in}}}}}});
  EXPECT_NE(pdf.find(jpeg), std::string::npos);
  EXPECT_EQ(refusal_of(asset("cut.jpg", jpeg.substr(0, 200))).code, Code::type);
  EXPECT_EQ(refusal_of(asset("cut.jpg", jpeg.substr(0, jpeg.size() - 30))).code, Code::type);
  EXPECT_EQ(test::load_image(asset("no-end-mark.jpg", jpeg.substr(0, jpeg.size() - 2)))->bitmap.height, 100);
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

}  // namespace
}  // namespace muster::art

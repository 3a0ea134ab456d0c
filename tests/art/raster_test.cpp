#include <lcms2.h>
#include <png.h>
#include <zlib.h>

#include "art/url.h"
#include "output/readers.h"

// It must follow <cstdio>.
#include <jpeglib.h>

namespace muster::art {
namespace {

// Of 16 × 8 pixels, whose top left eighth has `corner` and the rest `ground`.
std::string jpeg_of(const std::vector<JSAMPLE>& corner, const std::vector<JSAMPLE>& ground,
                    char orientation = 0, const std::string& profile = {}, bool is_progressive = false) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &bytes, &size);
  jpeg.image_width = 16;
  jpeg.image_height = 8;
  jpeg.input_components = static_cast<int>(ground.size());
  jpeg.in_color_space = ground.size() == 4 ? JCS_CMYK : ground.size() == 3 ? JCS_RGB : JCS_GRAYSCALE;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, 100, TRUE);
  if (is_progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  if (!profile.empty())
    jpeg_write_icc_profile(&jpeg, reinterpret_cast<const JOCTET*>(profile.data()), profile.size());
  std::string exif("Exif\0\0II*\0\10\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0", 28);
  exif[24] = orientation;
  if (orientation != 0)
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(exif.data()), exif.size());
  for (int y = 0; y < 8; ++y) {
    std::vector<JSAMPLE> samples;
    for (int x = 0; x < 16; ++x)
      std::ranges::copy(x < 4 && y < 4 ? corner : ground, std::back_inserter(samples));
    JSAMPROW row = samples.data();
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  const std::unique_ptr<unsigned char, decltype(&std::free)> owner(bytes, std::free);
  return {reinterpret_cast<char*>(bytes), size};
}

std::string png_pixel(png_uint_32 format, const void* pixel) {
  png_image image{.version = PNG_IMAGE_VERSION, .width = 1, .height = 1, .format = format};
  std::string bytes(1000, '\0');
  png_alloc_size_t size = bytes.size();
  EXPECT_TRUE(png_image_write_to_memory(&image, bytes.data(), &size, 0, pixel, 0, nullptr));
  return bytes.substr(0, size);
}

TEST(Jpeg, IsTurnedAsItsCameraRecorded) {
  // Where the stored top left corner ends up: 0 and 1 are at the top, and odd ones at the right.
  constexpr size_t dark_corners[] = {0, 1, 3, 2, 0, 1, 3, 2};
  for (char orientation = 1; orientation <= 8; ++orientation) {
    const auto image = test::load_image(test::asset("photo.jpg", jpeg_of({0}, {255}, orientation)));
    const auto& [width, height, pixels] = image->bitmap;
    EXPECT_EQ(width, orientation < 5 ? 16 : 8);
    const uint32_t corners[] = {pixels[0], pixels[width - 1], pixels[pixels.size() - width], pixels.back()};
    for (size_t n = 0; n < 4; ++n)
      EXPECT_EQ((corners[n] & 0xFF) < 128, n == dark_corners[orientation - 1]) << int{orientation};
    EXPECT_EQ(image->jpeg.empty(), orientation != 1);
  }
}

TEST(Jpeg, InCmykKeepsItsInksForAPress) {
  const std::vector<JSAMPLE> cyan = {0, 255, 255, 255};
  const auto image = test::load_image(test::asset("ink.jpg", jpeg_of(cyan, cyan)));
  EXPECT_EQ(image->bitmap.pixels[0], 0xFF00FFFF);
  const page::Volume volume{.pages = {{{1_in, 1_in}, {page::Picture{image, {{}, {}, 1_in, 1_in}}}}}};
  const test::Pdf pdf(test::exported(output::write_press, test::alone(volume)).at("file.pdf"));
  EXPECT_EQ(pdf.samples("pamcmyk32").substr(20200, 4), std::string("\xFF\0\0\0", 4));
}

TEST(Png, MayHaveSixteenBitsOrGreyOrAlpha) {
  const auto pixel_of = [](const std::string& png) {
    return test::load_image(test::asset("a.png", png))->bitmap.pixels.at(0);
  };
  const uint16_t deep[] = {0xFFFF, 0x8080, 0};
  const uint8_t grey_and_alpha[] = {0xFF, 0x80};
  EXPECT_EQ(pixel_of(png_pixel(PNG_FORMAT_LINEAR_RGB, deep)), 0xFFFF8000);
  EXPECT_EQ(pixel_of(png_pixel(PNG_FORMAT_GA, grey_and_alpha)), 0x80808080);
}

TEST(Pictures, CutShortAnywhereAreRefused) {
  const std::string plain = jpeg_of({200, 30, 0}, {0, 90, 255}),
                    progressive = jpeg_of({200, 30, 0}, {0, 90, 255}, 0, {}, true),
                    png = test::png_asset(16, 0xFF123456)->bytes;
  const auto refusal = [](const std::string& bytes) {
    return test::error_of([&] { test::load_image(test::asset("cut", bytes)); }).message;
  };
  for (const std::string& whole : {plain, progressive, png.substr(0, png.size() - 12)}) {
    for (size_t size = 8; size + 4 < whole.size(); ++size)
      ASSERT_THAT(refusal(whole.substr(0, size)), testing::HasSubstr("'cut'")) << size;
    EXPECT_EQ(refusal(whole.substr(0, whole.size() - 10)), "the picture 'cut' is cut short");
  }
  EXPECT_EQ(refusal(plain.substr(0, plain.size() - 20) + "\xFF\xD9"), "the picture 'cut' is cut short");
  EXPECT_EQ(test::load_image(test::asset("a", progressive.substr(0, progressive.size() - 2)))->bitmap.width,
            16);
}

std::string bytes_of(cmsHPROFILE profile) {
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile, nullptr, &size);
  std::string bytes(size, '\0');
  cmsSaveProfileToMem(profile, bytes.data(), &size);
  cmsCloseProfile(profile);
  return bytes;
}

// With sRGB's primaries and no gamma, so that a sample of 55 is sRGB's 128.
std::string linear_profile(bool is_grey) {
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
  const std::shared_ptr<cmsToneCurve> curve(cmsBuildGamma(nullptr, 1), cmsFreeToneCurve);
  cmsToneCurve* curves[] = {curve.get(), curve.get(), curve.get()};
  return bytes_of(is_grey ? cmsCreateGrayProfile(cmsD50_xyY(), curve.get())
                          : cmsCreateRGBProfile(&white, &primaries, curves));
}

std::string with_profile(std::string png, const std::string& profile) {
  const auto big_endian = [](size_t n) {
    return std::string{static_cast<char>(n >> 24), static_cast<char>(n >> 16), static_cast<char>(n >> 8),
                       static_cast<char>(n)};
  };
  std::string packed(compressBound(profile.size()), '\0');
  uLongf size = packed.size();
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(profile.data()),
           profile.size());
  const std::string chunk = std::string("iCCPa\0\0", 7) + packed.substr(0, size);
  return png.insert(33, big_endian(chunk.size() - 4) + chunk +
                            big_endian(crc32(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size())));
}

void expect_colour(uint32_t pixel, uint32_t wanted) {
  for (const int shift : {24, 16, 8, 0})
    EXPECT_NEAR(pixel >> shift & 0xFF, wanted >> shift & 0xFF, 4) << std::hex << pixel;
}

TEST(Profiles, AreHonouredInPngAndJpeg) {
  const auto pixel_of = [](const std::string& file) {
    return test::load_image(test::asset("a", file))->bitmap.pixels[0];
  };
  const uint8_t colour[] = {55, 255, 55, 128}, grey = 55;
  expect_colour(pixel_of(with_profile(png_pixel(PNG_FORMAT_RGBA, colour), linear_profile(false))),
                0x80408040);
  expect_colour(pixel_of(with_profile(png_pixel(PNG_FORMAT_GRAY, &grey), linear_profile(true))), 0xFF808080);
  expect_colour(pixel_of(jpeg_of({55, 255, 55}, {55, 255, 55}, 0, linear_profile(false))), 0xFF80FF80);
  expect_colour(pixel_of(jpeg_of({55}, {55}, 0, linear_profile(true))), 0xFF808080);
  EXPECT_EQ(pixel_of(with_profile(png_pixel(PNG_FORMAT_RGB, colour), bytes_of(cmsCreate_sRGBProfile()))),
            0xFF37FF37);
}

TEST(Profiles, GoIntoTheHomePdfWithTheirJpeg) {
  const std::string jpeg = jpeg_of({55, 255, 55}, {55, 255, 55}, 0, linear_profile(false));
  const page::Picture picture{test::load_image(test::asset("a", jpeg)), {{}, {}, 1_in, 1_in}};
  const std::string pdf = test::home_pdf({.pages = {{{1_in, 1_in}, {picture}}}});
  EXPECT_NE(pdf.find(jpeg), std::string::npos);
  const std::string drawn = test::Pdf(pdf).read_with("pdftoppm -r 9");
  EXPECT_NEAR(static_cast<uint8_t>(drawn.at(drawn.size() - size_t{3} * 41)), 128, 6);
}

TEST(Profiles, ShowACmykJpegAsItsPressWouldAndLeaveItsInks) {
  const std::string press(system::machine().own->read("profiles/ISOcoated_v2_300_bas.icc")->view);
  const std::vector<JSAMPLE> cyan = {0, 255, 255, 255};
  const auto image = test::load_image(test::asset("ink.jpg", jpeg_of(cyan, cyan, 0, press)));
  EXPECT_NEAR(page::rgb(image->bitmap.pixels[0]).green, 160, 8);
  EXPECT_EQ(image->inks.substr(0, 4), std::string("\xFF\0\0\0", 4));
  const auto within = test::load_image(test::svg_asset(
      R"(<image width="96" height="48" href=")" + data_url_of("image/jpeg", jpeg_of(cyan, cyan)) + R"("/>)"));
  std::string inks;
  page::for_each_item(*within->vectors, [&](const page::Item& item, const page::Transform&) {
    inks = std::get<page::Picture>(item).image->inks;
  });
  EXPECT_EQ(inks, image->inks) << "within an SVG";
}

TEST(Profiles, ThatCannotBeUsedAreNoted) {
  for (const std::string& file :
       {jpeg_of({1, 2, 3}, {1, 2, 3}, 0, "nonsense"),
        with_profile(test::png_asset(4, 0xFF010203)->bytes, std::string(200, 'x'))}) {
    const Diagnostic finding = test::only_finding(test::flowing({doc::Image{test::asset("a", file)}}));
    EXPECT_EQ(finding.severity, Severity::note);
    EXPECT_THAT(finding.message, testing::HasSubstr("colour profile"));
  }
}

}  // namespace
}  // namespace muster::art

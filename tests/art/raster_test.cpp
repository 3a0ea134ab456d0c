#include <png.h>

#include "output/readers.h"

// It must follow <cstdio>.
#include <jpeglib.h>

namespace muster::art {
namespace {

// Of 16 × 8 pixels, whose top left eighth has `corner` and the rest `ground`.
std::string jpeg_of(const std::vector<JSAMPLE>& corner, const std::vector<JSAMPLE>& ground,
                    char orientation = 0) {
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
  jpeg.in_color_space = ground.size() == 4 ? JCS_CMYK : JCS_GRAYSCALE;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, 100, TRUE);
  jpeg_start_compress(&jpeg, TRUE);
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

}  // namespace
}  // namespace muster::art

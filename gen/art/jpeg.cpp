// JPEG, through libjpeg. It reports a fault by longjmp, so the functions that call it hold nothing that needs
// destroying.
#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>

// libjpeg's headers must follow <cstdio>, and come in this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "art/colour_profile.h"
#include "art/raster.h"

namespace muster::art {
namespace {

// Each scan of a progressive JPEG is a pass over the whole picture. Real files have about ten.
constexpr int most_jpeg_scans = 64;
constexpr int exif_marker = JPEG_APP0 + 1, profile_marker = JPEG_APP0 + 2;
constexpr uint32_t exif_upright = 1;

// The orientation, from 1 to 8, among the first tags of an EXIF block.
uint32_t exif_orientation(std::string_view block) {
  constexpr std::string_view signature("Exif\0\0", 6);
  constexpr uint32_t orientation_tag = 0x112, tag_size = 12;
  if (!block.starts_with(signature)) return exif_upright;
  const std::string_view tiff = block.substr(signature.size());
  const auto number = [&](size_t at, size_t length) {
    uint32_t value = 0;
    for (size_t n = 0; n < length && at + length <= tiff.size(); ++n)
      value = value << 8 | static_cast<uint8_t>(tiff[tiff[0] == 'M' ? at + n : at + length - 1 - n]);
    return value;
  };
  const size_t directory = number(4, 4);
  for (size_t n = 0, at = directory + 2; n < number(directory, 2); ++n, at += tag_size) {
    const uint32_t value = number(at + 8, 2);
    if (number(at, 2) == orientation_tag && value >= 1 && value <= 8) return value;
  }
  return exif_upright;
}

page::Bitmap turned_upright(const page::Bitmap& stored, uint32_t orientation) {
  const bool transposes = orientation >= 5;
  const bool flips_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool flips_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  page::Bitmap upright{transposes ? stored.height : stored.width, transposes ? stored.width : stored.height};
  upright.pixels.reserve(stored.pixels.size());
  for (int row = 0; row < upright.height; ++row) {
    for (int column = 0; column < upright.width; ++column) {
      const int x = transposes ? row : column, y = transposes ? column : row;
      const size_t line = flips_y ? stored.height - 1 - y : y;
      upright.pixels.push_back(stored.pixels[line * stored.width + (flips_x ? stored.width - 1 - x : x)]);
    }
  }
  return upright;
}

class JpegReader {
 public:
  JpegReader() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = fail;
    errors_.emit_message = [](j_common_ptr jpeg, int) {
      auto& reader = *static_cast<JpegReader*>(jpeg->client_data);
      const int code = jpeg->err->msg_code;
      reader.has_run_out_ = reader.has_run_out_ || code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER;
      // It would go on, and make the missing part grey.
      if (code == JWRN_HIT_MARKER) fail(jpeg);
    };
    progress_.progress_monitor = [](j_common_ptr jpeg) {
      if (static_cast<JpegReader*>(jpeg->client_data)->jpeg_.input_scan_number > most_jpeg_scans) fail(jpeg);
    };
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  bool read_header(std::string_view bytes) {
    if (setjmp(escape_)) return false;
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&jpeg_, exif_marker, 0xFFFF);
    jpeg_save_markers(&jpeg_, profile_marker, 0xFFFF);
    return jpeg_read_header(&jpeg_, TRUE) == JPEG_HEADER_OK;
  }

  // As bytes of red, green, blue and one spare, or of the four inks.
  bool read_rows(page::Bitmap& bitmap) {
    if (setjmp(escape_)) return false;
    jpeg_.out_color_space = is_cmyk() ? JCS_CMYK : JCS_EXT_RGBX;
    jpeg_start_decompress(&jpeg_);
    for (size_t at = 0; at < bitmap.pixels.size(); at += bitmap.width) {
      auto* row = reinterpret_cast<JSAMPROW>(&bitmap.pixels[at]);
      jpeg_read_scanlines(&jpeg_, &row, 1);
    }
    return !has_run_out_ || has_every_scan();
  }

  BadRaster fault() const { return {has_run_out_}; }

  std::string profile() {
    JOCTET* bytes = nullptr;
    unsigned size = 0;
    if (!read_profile(&bytes, &size)) return {};
    const std::unique_ptr<JOCTET, decltype(&std::free)> owner(bytes, std::free);
    return {reinterpret_cast<const char*>(bytes), size};
  }

  const jpeg_decompress_struct& header() const { return jpeg_; }
  bool is_cmyk() const { return jpeg_.num_components == 4; }
  ColourModel model() const {
    return is_cmyk() ? ColourModel::cmyk : jpeg_.num_components == 1 ? ColourModel::grey : ColourModel::rgb;
  }

  uint32_t orientation() const {
    for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker; marker = marker->next) {
      const uint32_t found =
          exif_orientation({reinterpret_cast<const char*>(marker->data), marker->data_length});
      if (found != exif_upright) return found;
    }
    return exif_upright;
  }

 private:
  bool read_profile(JOCTET** bytes, unsigned* size) {
    if (setjmp(escape_)) return false;
    return jpeg_read_icc_profile(&jpeg_, bytes, size) != 0;
  }

  // A file that lacks only its end marker is whole. One that stops between two scans would print blurred, or
  // without its colours, and arithmetic coding cannot tell.
  bool has_every_scan() const {
    if (jpeg_.arith_code) return false;
    for (int n = 0; n < jpeg_.num_components; ++n) {
      if (!jpeg_.comp_info[n].quant_table) return false;
      if (jpeg_.coef_bits && std::ranges::count(jpeg_.coef_bits[n], 0) < DCTSIZE2) return false;
    }
    return true;
  }

  [[noreturn]] static void fail(j_common_ptr jpeg) {
    std::longjmp(static_cast<JpegReader*>(jpeg->client_data)->escape_, 1);
  }

  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf escape_{};
  bool has_run_out_ = false;
};

uint32_t pixel_of(const void* sample, bool is_cmyk) {
  const auto* bytes = static_cast<const uint8_t*>(sample);
  const auto light = [&](int n) -> uint32_t {
    return is_cmyk ? (255 - bytes[n]) * (255 - bytes[3]) / 255 : bytes[n];
  };
  return 0xFF000000 | light(0) << 16 | light(1) << 8 | light(2);
}

}  // namespace

page::Image decode_jpeg(std::string_view bytes, const SizeCheck& check_size, Orientation orientation) {
  JpegReader reader;
  if (!reader.read_header(bytes)) throw reader.fault();
  const jpeg_decompress_struct& header = reader.header();
  check_size(header.image_width, header.image_height);
  page::Bitmap bitmap{static_cast<int>(header.image_width), static_cast<int>(header.image_height),
                      std::vector<uint32_t>(size_t{header.image_width} * header.image_height)};
  const uint32_t turn = orientation == Orientation::as_recorded ? reader.orientation() : exif_upright;
  std::string profile = reader.profile();
  if (!reader.read_rows(bitmap)) throw reader.fault();
  if (turn != exif_upright) bitmap = turned_upright(bitmap, turn);
  std::string inks;
  if (reader.is_cmyk()) {
    // Adobe's programs, and all that follow them, store how little there is of each ink.
    for (uint32_t& pixel : bitmap.pixels) pixel = header.saw_Adobe_marker ? ~pixel : pixel;
    inks.assign(reinterpret_cast<const char*>(bitmap.pixels.data()), bitmap.pixels.size() * 4);
  }
  const Profiled profiled = convert_to_srgb(bitmap.pixels, reader.model(), profile);
  for (uint32_t& pixel : bitmap.pixels)
    pixel = pixel_of(&pixel, reader.is_cmyk() && profiled != Profiled::converted);
  page::Image image = image_of(std::move(bitmap));
  image.inks = std::move(inks);
  if (profiled == Profiled::unusable) image.caveat = unusable_profile;
  if (turn == exif_upright && !reader.is_cmyk() && !header.arith_code) {
    image.jpeg = bytes;
    image.jpeg_is_grey = header.num_components == 1;
    if (profiled == Profiled::converted) image.jpeg_profile = std::move(profile);
  }
  return image;
}

}  // namespace muster::art

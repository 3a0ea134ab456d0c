// PNG, through libpng. It reports a fault by longjmp, so the functions that call it hold nothing that needs
// destroying.
#include <png.h>

#include <cstring>

#include "art/raster.h"

namespace muster::art {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view bytes) : rest_(bytes) {
    const auto fail = [](png_structp png, png_const_charp) { png_longjmp(png, 1); };
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, [](png_structp, png_const_charp) {});
    about_ = png_create_info_struct(png_);
    if (!about_) throw std::bad_alloc();
    png_set_read_fn(png_, &rest_, supply);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Comments and the like can unpack to far more than the picture does.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &about_, nullptr); }

  bool read_header() {
    if (setjmp(png_jmpbuf(png_))) return false;
    png_read_info(png_, about_);
    return true;
  }

  // As bytes of red, green, blue and alpha, whatever the file holds.
  bool read_rows(page::Bitmap& bitmap) {
    if (setjmp(png_jmpbuf(png_))) return false;
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, about_);
    for (int pass = 0; pass < passes; ++pass) {
      for (size_t at = 0; at < bitmap.pixels.size(); at += bitmap.width)
        png_read_row(png_, reinterpret_cast<png_bytep>(&bitmap.pixels[at]), nullptr);
    }
    return true;
  }

 private:
  static void supply(png_structp png, png_bytep out, size_t count) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > rest.size()) png_error(png, "cut short");
    std::memcpy(out, rest.data(), count);
    rest.remove_prefix(count);
  }

  std::string_view rest_;
  png_structp png_ = nullptr;
  png_infop about_ = nullptr;
};

uint32_t premultiplied(uint32_t rgba_bytes) {
  uint8_t channel[4];
  std::memcpy(channel, &rgba_bytes, 4);
  const uint32_t alpha = channel[3];
  const auto scaled = [&](int n) { return (channel[n] * alpha + 127) / 255; };
  return alpha << 24 | scaled(0) << 16 | scaled(1) << 8 | scaled(2);
}

}  // namespace

std::optional<page::Image> decode_png(std::string_view bytes, const SizeCheck& check_size) {
  constexpr size_t width_at = 16, height_at = 20;
  if (bytes.size() < height_at + 4 || bytes.substr(width_at - 4, 4) != "IHDR") return std::nullopt;
  const auto* start = reinterpret_cast<png_const_bytep>(bytes.data());
  const uint32_t width = png_get_uint_32(start + width_at), height = png_get_uint_32(start + height_at);
  check_size(width, height);
  PngReader reader(bytes);
  if (!reader.read_header()) return std::nullopt;
  page::Bitmap bitmap{static_cast<int>(width), static_cast<int>(height),
                      std::vector<uint32_t>(size_t{width} * height)};
  if (!reader.read_rows(bitmap)) return std::nullopt;
  for (uint32_t& pixel : bitmap.pixels) pixel = premultiplied(pixel);
  return image_of(std::move(bitmap));
}

}  // namespace muster::art

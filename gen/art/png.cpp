// PNG, through libpng. It reports a fault by longjmp, so the functions that call it hold nothing that needs
// destroying.
#include <png.h>

#include <cstring>

#include "art/colour_profile.h"
#include "art/raster.h"

namespace muster::art {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view bytes) : rest_(bytes) {
    const auto fail = [](png_structp png, png_const_charp) { png_longjmp(png, 1); };
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, warn);
    about_ = png_create_info_struct(png_);
    if (!about_) throw std::bad_alloc();
    png_set_read_fn(png_, this, supply);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Comments and the like can unpack to far more than the picture does.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, reinterpret_cast<png_const_bytep>("iCCP"),
                                1);
    png_set_option(png_, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &about_, nullptr); }

  bool read_header() {
    if (setjmp(png_jmpbuf(png_))) return false;
    png_read_info(png_, about_);
    is_grey_ = (png_get_color_type(png_, about_) & PNG_COLOR_MASK_COLOR) == 0;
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

  // For rows that have been read.
  Profiled apply_profile(page::Bitmap& bitmap) const {
    png_charp name = nullptr;
    png_bytep bytes = nullptr;
    png_uint_32 size = 0;
    int compression = 0;
    if (png_get_iCCP(png_, about_, &name, &compression, &bytes, &size) == 0)
      return doubts_profile_ && !is_grey_ ? Profiled::unusable : Profiled::unchanged;
    return convert_to_srgb(bitmap.pixels, is_grey_ ? ColourModel::grey : ColourModel::rgb,
                           {reinterpret_cast<const char*>(bytes), size});
  }

  BadRaster fault() const { return {has_run_out_}; }

 private:
  static void supply(png_structp png, png_bytep out, size_t count) {
    auto& reader = *static_cast<PngReader*>(png_get_io_ptr(png));
    reader.has_run_out_ = count > reader.rest_.size();
    if (reader.has_run_out_) png_error(png, "cut short");
    std::memcpy(out, reader.rest_.data(), count);
    reader.rest_.remove_prefix(count);
  }

  // The library drops a bad profile, and says so only here.
  static void warn(png_structp png, png_const_charp message) {
    if (std::string_view(message).starts_with("iCCP"))
      static_cast<PngReader*>(png_get_error_ptr(png))->doubts_profile_ = true;
  }

  bool is_grey_ = false, doubts_profile_ = false, has_run_out_ = false;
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

page::Image decode_png(std::string_view bytes, const SizeCheck& check_size) {
  constexpr size_t width_at = 16, height_at = 20;
  if (bytes.size() < height_at + 4) throw BadRaster{.is_cut_short = true};
  if (bytes.substr(width_at - 4, 4) != "IHDR") throw BadRaster();
  const auto* start = reinterpret_cast<png_const_bytep>(bytes.data());
  const uint32_t width = png_get_uint_32(start + width_at), height = png_get_uint_32(start + height_at);
  check_size(width, height);
  PngReader reader(bytes);
  if (!reader.read_header()) throw reader.fault();
  page::Bitmap bitmap{static_cast<int>(width), static_cast<int>(height),
                      std::vector<uint32_t>(size_t{width} * height)};
  if (!reader.read_rows(bitmap)) throw reader.fault();
  const Profiled profiled = reader.apply_profile(bitmap);
  for (uint32_t& pixel : bitmap.pixels) pixel = premultiplied(pixel);
  page::Image image = image_of(std::move(bitmap));
  if (profiled == Profiled::unusable) image.caveat = unusable_profile;
  return image;
}

std::string png_of(const page::Bitmap& bitmap) {
  std::string rgba(bitmap.pixels.size() * 4, '\0');
  char* out = rgba.data();
  for (const uint32_t pixel : bitmap.pixels) {
    const uint32_t colour = page::unmultiplied(pixel);
    for (const int shift : {16, 8, 0, 24}) *out++ = static_cast<char>(colour >> shift);
  }
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(bitmap.width),
                  .height = static_cast<png_uint_32>(bitmap.height),
                  .format = PNG_FORMAT_RGBA,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, rgba.data(), 0, nullptr))
    throw std::bad_alloc();
  bytes.resize(size);
  return bytes;
}

}  // namespace muster::art

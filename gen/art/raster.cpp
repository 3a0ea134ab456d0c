#include "art/raster.h"

#include <fmt/format.h>
#include <gdk-pixbuf/gdk-pixbuf.h>

#include "base/diagnostic.h"

namespace muster::art {
namespace {

constexpr double natural_pixels_to_the_inch = 150;
// Each scan of a progressive JPEG is a pass over the whole picture. Real files have about ten.
constexpr int most_jpeg_scans = 64;
constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n", jpeg_signature = "\xFF\xD8\xFF";

template <typename Object>
using Owned = std::unique_ptr<Object, decltype(&g_object_unref)>;

struct RasterHeader {
  uint32_t width = 0, height = 0;
  uint32_t components = 0;  // of a JPEG
  int scans = 0;
};

uint32_t big_endian(std::string_view bytes, size_t at, size_t length) {
  uint32_t value = 0;
  for (size_t n = at; n < at + length; ++n)
    value = value << 8 | (n < bytes.size() ? static_cast<uint8_t>(bytes[n]) : 0);
  return value;
}

RasterHeader read_jpeg_header(std::string_view bytes) {
  RasterHeader header;
  for (size_t at = 2; (at = bytes.find('\xFF', at)) != std::string_view::npos;) {
    const uint32_t marker = big_endian(bytes, ++at, 1);
    if (marker == 0xD9) break;
    const bool has_length = marker >= 0xC0 && marker != 0xFF && (marker < 0xD0 || marker > 0xD8);
    if (!has_length) continue;
    const bool starts_frame = marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    if (starts_frame && header.width == 0) {
      header = {big_endian(bytes, at + 6, 2), big_endian(bytes, at + 4, 2), big_endian(bytes, at + 8, 1)};
    }
    if (marker == 0xDA) ++header.scans;
    at += 1 + big_endian(bytes, at + 1, 2);
  }
  return header;
}

Owned<GdkPixbuf> load_pixels(std::string_view bytes, const char* type) {
  const Owned<GdkPixbufLoader> loader(gdk_pixbuf_loader_new_with_type(type, nullptr), g_object_unref);
  if (!loader) return {nullptr, g_object_unref};
  const bool written = gdk_pixbuf_loader_write(loader.get(), reinterpret_cast<const guchar*>(bytes.data()),
                                               bytes.size(), nullptr);
  const bool closed = gdk_pixbuf_loader_close(loader.get(), nullptr);
  GdkPixbuf* pixels = written && closed ? gdk_pixbuf_loader_get_pixbuf(loader.get()) : nullptr;
  return {pixels ? static_cast<GdkPixbuf*>(g_object_ref(pixels)) : nullptr, g_object_unref};
}

page::Bitmap bitmap_of(const GdkPixbuf* source) {
  page::Bitmap bitmap{gdk_pixbuf_get_width(source), gdk_pixbuf_get_height(source)};
  bitmap.pixels.reserve(static_cast<size_t>(bitmap.width) * bitmap.height);
  const int channels = gdk_pixbuf_get_n_channels(source);
  for (int y = 0; y < bitmap.height; ++y) {
    const guint8* pixel =
        gdk_pixbuf_read_pixels(source) + static_cast<size_t>(y) * gdk_pixbuf_get_rowstride(source);
    for (int x = 0; x < bitmap.width; ++x, pixel += channels) {
      const uint32_t alpha = channels == 4 ? pixel[3] : 255;
      const auto scaled = [&](int channel) { return (pixel[channel] * alpha + 127) / 255; };
      bitmap.pixels.push_back(alpha << 24 | scaled(0) << 16 | scaled(1) << 8 | scaled(2));
    }
  }
  return bitmap;
}

}  // namespace

bool is_png_or_jpeg(std::string_view bytes) {
  return bytes.starts_with(png_signature) || bytes.starts_with(jpeg_signature);
}

page::Image decode_raster(const page::Asset& file, const std::function<void(double, double)>& check_size) {
  const std::string_view bytes = file->bytes;
  const bool is_png = bytes.starts_with(png_signature);
  const RasterHeader header =
      is_png ? RasterHeader{big_endian(bytes, 16, 4), big_endian(bytes, 20, 4)} : read_jpeg_header(bytes);
  check_size(header.width, header.height);
  // The loader takes a PNG that stops short, and leaves the rest of its pixels unset.
  const bool whole = is_png ? bytes.substr(std::min<size_t>(12, bytes.size())).starts_with("IHDR") &&
                                  bytes.rfind("IEND") != std::string_view::npos
                            : header.width > 0 && header.scans <= most_jpeg_scans;
  Owned<GdkPixbuf> pixels(nullptr, g_object_unref);
  if (whole) pixels = load_pixels(bytes, is_png ? "png" : "jpeg");
  if (!pixels) {
    throw Error(Code::type, file->span, fmt::format("the picture '{}' is damaged", file->name),
                "open it in a drawing program and save it again");
  }
  const char* orientation = gdk_pixbuf_get_option(pixels.get(), "orientation");
  const bool upright = !orientation || std::string_view(orientation) == "1";
  if (!upright) pixels.reset(gdk_pixbuf_apply_embedded_orientation(pixels.get()));
  const bool embeds = !is_png && upright && (header.components == 1 || header.components == 3);
  page::Image image{.kind = embeds ? page::Image::Kind::jpeg : page::Image::Kind::bitmap,
                    .file = file,
                    .bitmap = bitmap_of(pixels.get())};
  image.natural_size = {Length::inches(image.bitmap.width / natural_pixels_to_the_inch),
                        Length::inches(image.bitmap.height / natural_pixels_to_the_inch)};
  return image;
}

}  // namespace muster::art

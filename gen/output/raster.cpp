#include "output/raster.h"

#include <fmt/format.h>
#include <zlib.h>

#include <cmath>

#include "art/gallery.h"

namespace muster::output {
namespace {

constexpr double longest_side = 32'767;  // Cairo's

std::string four_bytes(uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

void add_chunk(std::string& png, std::string_view type, std::string_view data) {
  png += four_bytes(data.size());
  const size_t start = png.size();
  png.append(type).append(data);
  png += four_bytes(crc32_z(0, reinterpret_cast<const Bytef*>(png.data() + start), png.size() - start));
}

// Each row is stored as its difference from the one above, which leaves little but zeros on a page of flat
// colours. Compressing only runs is then several times quicker than Cairo's own writer.
std::string packed_rows(const page::Bitmap& bitmap, bool has_alpha) {
  constexpr char from_above = 2;
  z_stream stream{};
  if (deflateInit2(&stream, 2, Z_DEFLATED, MAX_WBITS, 9, Z_RLE) != Z_OK) throw std::bad_alloc();
  std::string packed, row(1 + bitmap.width * size_t{has_alpha ? 4U : 3U}, from_above), buffer(1 << 16, '\0');
  for (int y = 0; y < bitmap.height; ++y) {
    const uint32_t* pixel = bitmap.pixels.data() + static_cast<size_t>(y) * bitmap.width;
    for (char* out = &row[1]; out < row.data() + row.size(); ++pixel) {
      uint32_t own = *pixel, above = y > 0 ? *(pixel - bitmap.width) : 0;
      if (has_alpha) {
        own = page::unmultiplied(own);
        above = page::unmultiplied(above);
      }
      for (const int shift : {16, 8, 0}) *out++ = static_cast<char>((own >> shift) - (above >> shift));
      if (has_alpha) *out++ = static_cast<char>((own >> 24) - (above >> 24));
    }
    stream.next_in = reinterpret_cast<Bytef*>(row.data());
    stream.avail_in = row.size();
    do {
      stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
      stream.avail_out = buffer.size();
      deflate(&stream, y + 1 == bitmap.height ? Z_FINISH : Z_NO_FLUSH);
      packed.append(buffer, 0, buffer.size() - stream.avail_out);
    } while (stream.avail_out == 0);
  }
  deflateEnd(&stream);
  return packed;
}

}  // namespace

page::Bitmap rasterise(const page::Items& items, const page::Transform& to_pixels, double width,
                       double height, CairoPainter& painter, bool is_clear) {
  width = std::max(1.0, std::round(width));
  height = std::max(1.0, std::round(height));
  if (width * height > art::most_pixels_in_a_picture || std::max(width, height) > longest_side) {
    throw Error(
        Code::limit, {},
        fmt::format("a page would be {} × {} pixels, and one may have at most 100 megapixels", width, height),
        {"ask for fewer dots per inch", Control::resolution});
  }
  page::Bitmap bitmap{static_cast<int>(width), static_cast<int>(height),
                      std::vector<uint32_t>(static_cast<size_t>(width * height), is_clear ? 0 : 0xFFFFFFFF)};
  const Surface surface = own(cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(bitmap.pixels.data()), CAIRO_FORMAT_ARGB32, bitmap.width,
      bitmap.height, bitmap.width * 4));
  const Canvas canvas = canvas_on(surface);
  const cairo_matrix_t matrix = matrix_of(to_pixels);
  cairo_set_matrix(canvas.get(), &matrix);
  painter.paint(canvas.get(), items);
  check_cairo(cairo_status(canvas.get()));
  cairo_surface_finish(surface.get());
  return bitmap;
}

std::string encode_png(const page::Bitmap& bitmap, int dpi, bool has_alpha) {
  std::string png = "\x89PNG\r\n\x1A\n";
  const std::string eight_bit_colour = {8, has_alpha ? '\6' : '\2', 0, 0, 0};
  add_chunk(png, "IHDR", four_bytes(bitmap.width) + four_bytes(bitmap.height) + eight_bit_colour);
  const std::string to_the_metre = four_bytes(std::lround(dpi / 0.0254));
  if (dpi > 0) add_chunk(png, "pHYs", to_the_metre + to_the_metre + '\1');
  add_chunk(png, "IDAT", packed_rows(bitmap, has_alpha));
  add_chunk(png, "IEND", "");
  return png;
}

}  // namespace muster::output

// muster-svg: librsvg in a process of its own, which can be stopped, and whose many libraries Muster itself
// then need not load.
#include <cairo-svg.h>
#include <librsvg/rsvg.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>

#include "host/svg_decoder.h"
#include "system/svg_program/protocol.h"

namespace muster::system {
namespace {

// Each filter or mask becomes a bitmap as large as the picture. With more than these, one bitmap of
// everything is better.
constexpr int most_separate_effects = 4;

void limit_resources() {
  const rlimit time{host::most_svg_seconds, host::most_svg_seconds}, no_core{0, 0};
  setrlimit(RLIMIT_CPU, &time);
  setrlimit(RLIMIT_CORE, &no_core);
#ifndef MUSTER_SANITIZED
  const rlimit memory{1U << 30, 1U << 30};
  setrlimit(RLIMIT_DATA, &memory);
#endif
  alarm(host::most_svg_seconds * 12);
}

std::string read_input() {
  std::string bytes;
  char buffer[1 << 16];
  while (const size_t count = std::fread(buffer, 1, sizeof buffer, stdin)) bytes.append(buffer, count);
  return bytes;
}

// How often a filter or mask is applied, as far as the text shows.
int count_effects(std::string_view svg) {
  int count = 0;
  for (size_t at = 0; (at = svg.find("url(", at)) != std::string_view::npos; ++at) {
    const std::string_view before = svg.substr(0, svg.substr(0, at).find_last_not_of("=:\"' ") + 1);
    count += before.ends_with("filter") || before.ends_with("mask") ? 1 : 0;
  }
  return count;
}

// A stream has no address, so the picture can refer to no file. The flag lets a photograph within it be
// over 10 MB.
RsvgHandle* parse(const std::string& bytes) {
  GInputStream* stream = g_memory_input_stream_new_from_bytes(g_bytes_new(bytes.data(), bytes.size()));
  RsvgHandle* picture =
      rsvg_handle_new_from_stream_sync(stream, nullptr, RSVG_HANDLE_FLAG_UNLIMITED, nullptr, nullptr);
  if (picture) rsvg_handle_set_dpi(picture, 96);
  return picture;
}

// In CSS pixels, of which there are 96 to the inch.
RsvgRectangle extent_of(RsvgHandle* picture) {
  RsvgRectangle extent{};
  if (rsvg_handle_get_intrinsic_size_in_pixels(picture, &extent.width, &extent.height)) return extent;
  gboolean has_view_box = FALSE;
  rsvg_handle_get_intrinsic_dimensions(picture, nullptr, nullptr, nullptr, nullptr, &has_view_box, &extent);
  return has_view_box ? RsvgRectangle{0, 0, extent.width, extent.height} : RsvgRectangle{0, 0, 300, 150};
}

bool render(RsvgHandle* picture, cairo_surface_t* surface, double width, double height) {
  const RsvgRectangle extent = extent_of(picture);
  cairo_t* canvas = cairo_create(surface);
  cairo_scale(canvas, width / extent.width, height / extent.height);
  const bool drawn = rsvg_handle_render_document(picture, canvas, &extent, nullptr);
  cairo_destroy(canvas);
  return drawn;
}

cairo_status_t append_bytes(void* string, const unsigned char* bytes, unsigned count) {
  static_cast<std::string*>(string)->append(reinterpret_cast<const char*>(bytes), count);
  return CAIRO_STATUS_SUCCESS;
}

bool render_as_bitmap(RsvgHandle* picture, cairo_surface_t* surface, double width, double height) {
  cairo_surface_t* bitmap = cairo_image_surface_create(
      CAIRO_FORMAT_ARGB32, static_cast<int>(std::ceil(width)), static_cast<int>(std::ceil(height)));
  if (!render(picture, bitmap, width, height)) return false;
  cairo_t* canvas = cairo_create(surface);
  cairo_set_source_surface(canvas, bitmap, 0, 0);
  cairo_paint(canvas);
  cairo_destroy(canvas);
  return true;
}

// `detail` is the longer side of the result, in its own units. librsvg turns masks and filters into bitmaps
// of one pixel to the unit, and Cairo rounds to 1/256 of one.
bool reduce(RsvgHandle* picture, int detail, bool as_bitmap) {
  const RsvgRectangle extent = extent_of(picture);
  const double scale = detail / std::max(extent.width, extent.height);
  const double width = extent.width * scale, height = extent.height * scale;
  std::string svg;
  cairo_surface_t* surface = cairo_svg_surface_create_for_stream(append_bytes, &svg, width, height);
  cairo_surface_set_fallback_resolution(surface, 72, 72);
  if (!(as_bitmap ? render_as_bitmap : render)(picture, surface, width, height)) return false;
  cairo_surface_finish(surface);
  // Cairo's size gives way to the picture's own.
  const size_t size = svg.find(" width="), view_box = svg.find(" viewBox=");
  if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS || view_box == std::string::npos) return false;
  std::fwrite(svg.data(), 1, size, stdout);
  std::printf(R"( width="%.9g" height="%.9g")", extent.width, extent.height);
  std::fwrite(svg.data() + view_box, 1, svg.size() - view_box, stdout);
  return true;
}

bool draw(RsvgHandle* picture, int width) {
  const RsvgRectangle extent = extent_of(picture);
  const int height = static_cast<int>(std::clamp(std::round(width * extent.height / extent.width), 1.0, 1e6));
  cairo_surface_t* surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS || !render(picture, surface, width, height))
    return false;
  cairo_surface_flush(surface);
  const auto* pixel = reinterpret_cast<const uint32_t*>(cairo_image_surface_get_data(surface));
  std::string row(width * size_t{4}, '\0');
  for (int y = 0; y < height; ++y) {
    for (char* out = row.data(); out < row.data() + row.size(); ++pixel) {
      for (const int shift : {16, 8, 0, 24}) *out++ = static_cast<char>(*pixel >> shift);
    }
    std::fwrite(row.data(), 1, row.size(), stdout);
  }
  return true;
}

int run(int count, char** arguments) {
  const bool reduces = count == 3 && arguments[1] == std::string_view("reduce");
  if (!reduces && (count != 3 || arguments[1] != std::string_view("draw"))) {
    std::fputs("Muster runs this program to read SVG pictures.\n", stderr);
    return 2;
  }
  limit_resources();
  const std::string svg = read_input();
  RsvgHandle* picture = parse(svg);
  if (!picture) return svg_is_damaged;
  const RsvgRectangle extent = extent_of(picture);
  if (!(std::min(extent.width, extent.height) > 1e-3 && std::max(extent.width, extent.height) < 1e7))
    return svg_is_damaged;
  if (!(reduces ? reduce(picture, std::atoi(arguments[2]), count_effects(svg) > most_separate_effects)
                : draw(picture, std::atoi(arguments[2]))))
    return svg_is_damaged;
  return std::fflush(stdout) == 0 ? 0 : 1;
}

}  // namespace
}  // namespace muster::system

// It lives for one picture, so it frees nothing.
int main(int count, char** arguments) { _exit(muster::system::run(count, arguments)); }

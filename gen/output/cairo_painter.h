// Draws the display list on Cairo's bitmap and SVG surfaces.
#pragma once

#include <cairo.h>

#include <map>
#include <string>

#include "page/page.h"

namespace muster::output {

using Surface = std::shared_ptr<cairo_surface_t>;
using Canvas = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

inline Surface own(cairo_surface_t* surface) { return {surface, cairo_surface_destroy}; }
inline Canvas canvas_on(const Surface& surface) { return {cairo_create(surface.get()), cairo_destroy}; }
inline cairo_matrix_t matrix_of(const page::Transform& to) {
  return {to.xx, to.yx, to.xy, to.yy, to.shift.x.pt(), to.shift.y.pt()};
}
// For Cairo's stream functions, with a std::string as the closure.
cairo_status_t append_to_string(void* string, const unsigned char* bytes, unsigned count);
// Throws `output` unless all is well.
void check_cairo(cairo_status_t status);

// It keeps fonts and pictures between calls, so that a file holds each once. One thread at a time may use it,
// and it must outlive the surfaces that it has drawn on.
class CairoPainter {
 public:
  // In points.
  void paint(cairo_t* canvas, const page::Items& items);
  // For one that outlives its pages: lets go of the pictures, and of the fonts once they are many.
  void tidy();

 private:
  void paint_group(cairo_t* canvas, const page::Group& group);
  void paint_text(cairo_t* canvas, const page::GlyphRun& run);
  void paint_picture(cairo_t* canvas, const page::Picture& picture);
  cairo_font_face_t* face_of(const std::shared_ptr<const page::Font>& font);
  cairo_surface_t* surface_of(const page::Image& image);

  std::map<const page::Font*, std::shared_ptr<cairo_font_face_t>> faces_;
  std::map<const page::Image*, Surface> pictures_;
  std::vector<cairo_glyph_t> glyphs_;
};

}  // namespace muster::output

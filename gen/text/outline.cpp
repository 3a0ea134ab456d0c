#include "text/outline.h"

#include <hb.h>

namespace muster::text {
namespace {

struct Pen {
  page::Path path;
  page::Transform place;

  Point at(float x, float y) const { return place.apply(Point{Length::points(x), Length::points(y)}); }
};

// HarfBuzz turns quadratic curves into cubic ones when it is given no function for them.
std::shared_ptr<hb_draw_funcs_t> pen_functions() {
  std::shared_ptr<hb_draw_funcs_t> functions(hb_draw_funcs_create(), hb_draw_funcs_destroy);
  const auto move = [](hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x, float y, void*) {
    auto& pen = *static_cast<Pen*>(data);
    pen.path.close().move_to(pen.at(x, y));
  };
  const auto line = [](hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x, float y, void*) {
    auto& pen = *static_cast<Pen*>(data);
    pen.path.line_to(pen.at(x, y));
  };
  const auto curve = [](hb_draw_funcs_t*, void* data, hb_draw_state_t*, float, float, float, float, float x,
                        float y, void*) {
    auto& pen = *static_cast<Pen*>(data);
    pen.path.line_to(pen.at(x, y));
  };
  hb_draw_funcs_set_move_to_func(functions.get(), move, nullptr, nullptr);
  hb_draw_funcs_set_line_to_func(functions.get(), line, nullptr, nullptr);
  hb_draw_funcs_set_cubic_to_func(functions.get(), curve, nullptr, nullptr);
  return functions;
}

}  // namespace

page::Path rough_outline_of(const page::GlyphRun& run) {
  const std::string_view bytes = run.font->bytes;
  const std::shared_ptr<hb_blob_t> blob(
      hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr), hb_blob_destroy);
  const std::shared_ptr<hb_face_t> face(hb_face_create(blob.get(), run.font->index), hb_face_destroy);
  const std::shared_ptr<hb_font_t> font(hb_font_create(face.get()), hb_font_destroy);
  const auto functions = pen_functions();
  const double scale = run.size.pt() / hb_face_get_upem(face.get());
  Pen pen;
  for (const page::Glyph& glyph : run.glyphs) {
    pen.place = {.xx = scale,
                 .yy = -scale,
                 .shift = run.origin + Point{Length::points(glyph.x), Length::points(glyph.y)}};
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(font.get(), glyph.id, functions.get(), &pen);
#else
    hb_font_get_glyph_shape(font.get(), glyph.id, functions.get(), &pen);
#endif
  }
  pen.path.close();
  return std::move(pen.path);
}

}  // namespace muster::text

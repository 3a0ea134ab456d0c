#include "output/cairo_painter.h"

#include <cairo-ft.h>
#include <fmt/format.h>

#include "base/diagnostic.h"
#include "base/overloaded.h"

namespace muster::output {
namespace {

// Cairo frees a face when it likes and on any thread, so each has a FreeType library of its own.
struct OpenFace {
  std::shared_ptr<const page::Font> font;
  FT_Library library = nullptr;
  FT_Face face = nullptr;

  ~OpenFace() { FT_Done_FreeType(library); }
};

void set_colour(cairo_t* canvas, page::Colour colour, double opacity = 1) {
  cairo_set_source_rgba(canvas, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0, opacity);
}

void set_gradient(cairo_t* canvas, const page::Gradient& gradient, double opacity) {
  const auto [from, to] = std::pair(gradient.from, gradient.to);
  cairo_pattern_t* pattern =
      gradient.radius ? cairo_pattern_create_radial(from.x.pt(), from.y.pt(), 0, to.x.pt(), to.y.pt(),
                                                    gradient.radius->pt())
                      : cairo_pattern_create_linear(from.x.pt(), from.y.pt(), to.x.pt(), to.y.pt());
  for (const auto& [offset, colour] : gradient.stops) {
    cairo_pattern_add_color_stop_rgba(pattern, offset, colour.red / 255.0, colour.green / 255.0,
                                      colour.blue / 255.0, opacity);
  }
  const cairo_matrix_t matrix = matrix_of(gradient.transform.inverse());
  cairo_pattern_set_matrix(pattern, &matrix);
  cairo_set_source(canvas, pattern);
  cairo_pattern_destroy(pattern);
}

void set_fill_rule(cairo_t* canvas, bool even_odd) {
  cairo_set_fill_rule(canvas, even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
}

void set_stroke(cairo_t* canvas, const page::Stroke& stroke) {
  constexpr cairo_line_cap_t caps[] = {CAIRO_LINE_CAP_BUTT, CAIRO_LINE_CAP_ROUND, CAIRO_LINE_CAP_SQUARE};
  constexpr cairo_line_join_t joins[] = {CAIRO_LINE_JOIN_MITER, CAIRO_LINE_JOIN_ROUND, CAIRO_LINE_JOIN_BEVEL};
  const page::LineStyle style = stroke.style();
  std::vector<double> dash;
  for (const Length length : stroke.dash) dash.push_back(std::max(length, page::shortest_dash).pt());
  cairo_set_line_width(canvas, stroke.width.pt());
  cairo_set_line_cap(canvas, caps[static_cast<size_t>(style.cap)]);
  cairo_set_line_join(canvas, joins[static_cast<size_t>(style.join)]);
  cairo_set_miter_limit(canvas, style.mitre_limit);
  cairo_set_dash(canvas, dash.data(), static_cast<int>(dash.size()), style.dash_offset);
}

void trace(cairo_t* canvas, const page::Path& path) {
  const Point* at = path.points().data();
  for (const page::Path::Verb verb : path.verbs()) {
    switch (verb) {
      case page::Path::Verb::move: cairo_move_to(canvas, at->x.pt(), at->y.pt()); break;
      case page::Path::Verb::line: cairo_line_to(canvas, at->x.pt(), at->y.pt()); break;
      case page::Path::Verb::curve:
        cairo_curve_to(canvas, at[0].x.pt(), at[0].y.pt(), at[1].x.pt(), at[1].y.pt(), at[2].x.pt(),
                       at[2].y.pt());
        at += 2;
        break;
      case page::Path::Verb::close: cairo_close_path(canvas); continue;
    }
    ++at;
  }
}

void paint_shape(cairo_t* canvas, const page::Shape& shape) {
  trace(canvas, shape.path);
  if (shape.gradient) {
    set_gradient(canvas, *shape.gradient, shape.opacity);
  } else if (shape.fill) {
    set_colour(canvas, *shape.fill, shape.opacity);
  }
  if (shape.gradient || shape.fill) {
    set_fill_rule(canvas, shape.even_odd);
    cairo_fill_preserve(canvas);
  }
  if (shape.stroke) {
    set_colour(canvas, shape.stroke->colour, shape.opacity);
    set_stroke(canvas, *shape.stroke);
    cairo_stroke_preserve(canvas);
  }
  cairo_new_path(canvas);
}

void enter_group(cairo_t* canvas, const page::Group& group) {
  const cairo_matrix_t matrix = matrix_of(group.transform);
  cairo_transform(canvas, &matrix);
  if (group.clip.empty()) return;
  trace(canvas, group.clip);
  set_fill_rule(canvas, group.even_odd);
  cairo_clip(canvas);
}

// Glyphs keep the shapes and places that layout measured.
void turn_off_hinting(cairo_t* canvas) {
  const std::shared_ptr<cairo_font_options_t> options(cairo_font_options_create(),
                                                      cairo_font_options_destroy);
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  cairo_set_font_options(canvas, options.get());
}

}  // namespace

cairo_status_t append_to_string(void* string, const unsigned char* bytes, unsigned count) {
  static_cast<std::string*>(string)->append(reinterpret_cast<const char*>(bytes), count);
  return CAIRO_STATUS_SUCCESS;
}

void check_cairo(cairo_status_t status) {
  if (status == CAIRO_STATUS_SUCCESS) return;
  throw Error(Code::output, {}, fmt::format("a page could not be drawn: {}", cairo_status_to_string(status)),
              "if the kit has fonts or pictures of its own, one of them may be damaged");
}

void CairoPainter::paint(cairo_t* canvas, const page::Items& items) {
  turn_off_hinting(canvas);
  for (const page::Item& item : items) {
    std::visit(Overloaded{[&](const page::Shape& shape) { paint_shape(canvas, shape); },
                          [&](const page::GlyphRun& run) { paint_text(canvas, run); },
                          [&](const page::Picture& picture) { paint_picture(canvas, picture); },
                          [&](const page::Group& group) { paint_group(canvas, group); }, [](const auto&) {}},
               item.kind());
  }
}

void CairoPainter::tidy() {
  constexpr size_t most_faces = 32;
  pictures_.clear();
  if (faces_.size() > most_faces) faces_.clear();
}

void CairoPainter::paint_group(cairo_t* canvas, const page::Group& group) {
  cairo_save(canvas);
  enter_group(canvas, group);
  if (group.opacity < 1) cairo_push_group(canvas);
  paint(canvas, *group.items);
  if (group.opacity < 1) {
    cairo_pop_group_to_source(canvas);
    cairo_paint_with_alpha(canvas, group.opacity);
  }
  cairo_restore(canvas);
}

cairo_font_face_t* CairoPainter::face_of(const std::shared_ptr<const page::Font>& font) {
  auto& face = faces_[font.get()];
  if (face) return face.get();
  auto open = std::make_unique<OpenFace>();
  open->font = font;
  if (FT_Init_FreeType(&open->library) != 0 ||
      FT_New_Memory_Face(open->library, reinterpret_cast<const FT_Byte*>(font->bytes.data()),
                         static_cast<FT_Long>(font->bytes.size()), font->index, &open->face) != 0) {
    throw Error(Code::output, {}, fmt::format("the font '{}' is damaged", font->name), "replace its file");
  }
  face.reset(cairo_ft_font_face_create_for_ft_face(open->face, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP),
             cairo_font_face_destroy);
  static const cairo_user_data_key_t key{};
  check_cairo(cairo_font_face_set_user_data(face.get(), &key, open.release(),
                                            [](void* data) { delete static_cast<OpenFace*>(data); }));
  return face.get();
}

void CairoPainter::paint_text(cairo_t* canvas, const page::GlyphRun& run) {
  glyphs_.clear();
  for (const page::Glyph& glyph : run.glyphs)
    glyphs_.push_back({glyph.id, run.origin.x.pt() + glyph.x, run.origin.y.pt() + glyph.y});
  set_colour(canvas, run.colour);
  cairo_set_font_face(canvas, face_of(run.font));
  const cairo_matrix_t size{run.size.pt(), 0, 0, run.size.pt(), 0, 0};
  cairo_set_font_matrix(canvas, &size);
  cairo_show_glyphs(canvas, glyphs_.data(), static_cast<int>(glyphs_.size()));
}

cairo_surface_t* CairoPainter::surface_of(const page::Image& image) {
  Surface& surface = pictures_[&image];
  if (surface) return surface.get();
  // Cairo only reads these pixels.
  const page::Bitmap& bitmap = image.bitmap;
  auto* pixels = reinterpret_cast<unsigned char*>(const_cast<uint32_t*>(bitmap.pixels.data()));
  const bool is_jpeg = !image.jpeg.empty();
  surface =
      own(cairo_image_surface_create_for_data(pixels, is_jpeg ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32,
                                              bitmap.width, bitmap.height, bitmap.width * 4));
  if (is_jpeg) {
    cairo_surface_set_mime_data(surface.get(), CAIRO_MIME_TYPE_JPEG,
                                reinterpret_cast<const unsigned char*>(image.jpeg.data()), image.jpeg.size(),
                                nullptr, nullptr);
  }
  return surface.get();
}

void CairoPainter::paint_picture(cairo_t* canvas, const page::Picture& picture) {
  const page::Image& image = *picture.image;
  if (picture.box.width <= 0_pt || picture.box.height <= 0_pt) return;
  if (image.vectors) return paint_group(canvas, page::vectors_of(picture));
  cairo_save(canvas);
  cairo_translate(canvas, picture.box.x.pt(), picture.box.y.pt());
  cairo_scale(canvas, picture.box.width.pt() / image.bitmap.width,
              picture.box.height.pt() / image.bitmap.height);
  cairo_set_source_surface(canvas, surface_of(image), 0, 0);
  cairo_paint(canvas);
  cairo_restore(canvas);
}

}  // namespace muster::output

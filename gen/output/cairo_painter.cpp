#include "output/cairo_painter.h"

#include <cairo-ft.h>
#include <fmt/format.h>

#include "base/diagnostic.h"
#include "base/overloaded.h"
#include "output/clusters.h"

namespace muster::output {
namespace {

// Cairo frees a face when it likes and on any thread, so each has a FreeType library of its own.
struct OpenFace {
  std::shared_ptr<const page::Font> font;
  FT_Library library = nullptr;
  FT_Face face = nullptr;

  ~OpenFace() { FT_Done_FreeType(library); }
};

void set_colour(cairo_t* canvas, page::Colour colour) {
  cairo_set_source_rgb(canvas, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0);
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
  if (shape.fill) {
    set_colour(canvas, *shape.fill);
    cairo_set_fill_rule(canvas, shape.even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    cairo_fill_preserve(canvas);
  }
  if (shape.stroke) {
    std::vector<double> dash;
    for (const Length length : shape.stroke->dash) dash.push_back(std::max(length.pt(), 0.01));
    set_colour(canvas, shape.stroke->colour);
    cairo_set_line_width(canvas, shape.stroke->width.pt());
    cairo_set_line_cap(canvas, shape.stroke->round ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
    cairo_set_line_join(canvas, shape.stroke->round ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_MITER);
    cairo_set_dash(canvas, dash.data(), static_cast<int>(dash.size()), 0);
    cairo_stroke_preserve(canvas);
  }
  cairo_new_path(canvas);
}

void enter_group(cairo_t* canvas, const page::Group& group) {
  const cairo_matrix_t matrix = matrix_of(group.transform);
  cairo_transform(canvas, &matrix);
  if (group.clip.empty()) return;
  trace(canvas, group.clip);
  cairo_set_fill_rule(canvas, CAIRO_FILL_RULE_WINDING);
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
                          [&](const page::Group& group) {
                            cairo_save(canvas);
                            enter_group(canvas, group);
                            paint(canvas, *group.items);
                            cairo_restore(canvas);
                          },
                          [](const auto&) {}},
               item.kind());
  }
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
  clusters_.clear();
  for (const page::Glyph& glyph : run.glyphs)
    glyphs_.push_back({glyph.id, run.origin.x.pt() + glyph.x, run.origin.y.pt() + glyph.y});
  for_each_cluster(run, [&](std::string_view text, std::span<const page::Glyph> glyphs) {
    clusters_.push_back({static_cast<int>(text.size()), static_cast<int>(glyphs.size())});
  });
  set_colour(canvas, run.colour);
  cairo_set_font_face(canvas, face_of(run.font));
  const cairo_matrix_t size{run.size.pt(), 0, 0, run.size.pt(), 0, 0};
  cairo_set_font_matrix(canvas, &size);
  cairo_show_text_glyphs(canvas, run.text.data(), static_cast<int>(run.text.size()), glyphs_.data(),
                         static_cast<int>(glyphs_.size()), clusters_.data(),
                         static_cast<int>(clusters_.size()),
                         run.right_to_left ? CAIRO_TEXT_CLUSTER_FLAG_BACKWARD : cairo_text_cluster_flags_t{});
}

cairo_surface_t* CairoPainter::surface_of(const page::Image& image) {
  Surface& surface = pictures_[&image];
  if (surface) return surface.get();
  // Cairo only reads these pixels.
  const page::Bitmap& bitmap = image.bitmap;
  auto* pixels = reinterpret_cast<unsigned char*>(const_cast<uint32_t*>(bitmap.pixels.data()));
  const bool is_jpeg = image.kind == page::Image::Kind::jpeg;
  surface =
      own(cairo_image_surface_create_for_data(pixels, is_jpeg ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32,
                                              bitmap.width, bitmap.height, bitmap.width * 4));
  if (is_jpeg) {
    cairo_surface_set_mime_data(surface.get(), CAIRO_MIME_TYPE_JPEG,
                                reinterpret_cast<const unsigned char*>(image.file->bytes.data()),
                                image.file->bytes.size(), nullptr, nullptr);
  }
  return surface.get();
}

void CairoPainter::paint_picture(cairo_t* canvas, const page::Picture& picture) {
  const page::Image& image = *picture.image;
  if (picture.box.width <= 0_pt || picture.box.height <= 0_pt) return;
  const bool is_vector = image.kind == page::Image::Kind::vector;
  const double width = is_vector ? image.natural_size.width.pt() : image.bitmap.width;
  const double height = is_vector ? image.natural_size.height.pt() : image.bitmap.height;
  cairo_save(canvas);
  cairo_translate(canvas, picture.box.x.pt(), picture.box.y.pt());
  cairo_scale(canvas, picture.box.width.pt() / width, picture.box.height.pt() / height);
  cairo_set_source_surface(canvas, surface_of(image), 0, 0);
  cairo_paint(canvas);
  cairo_restore(canvas);
}

}  // namespace muster::output

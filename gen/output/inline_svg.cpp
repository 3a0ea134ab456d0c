#include "output/inline_svg.h"

#include <fmt/format.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <algorithm>
#include <cmath>

#include "art/url.h"
#include "base/diagnostic.h"
#include "base/overloaded.h"
#include "output/raster.h"

namespace muster::output {
namespace {

std::string svg_point(Point point, int decimals) {
  return css_number(point.x.pt(), decimals) + " " + css_number(point.y.pt(), decimals);
}

std::string svg_path(const page::Path& path, int decimals) {
  using Verb = page::Path::Verb;
  std::string data;
  const Point* at = path.points().data();
  for (const Verb verb : path.verbs()) {
    data += verb == Verb::move ? 'M' : verb == Verb::line ? 'L' : verb == Verb::curve ? 'C' : 'Z';
    const int points = verb == Verb::curve ? 3 : verb == Verb::close ? 0 : 1;
    for (int i = 0; i < points; ++i) data += (i > 0 ? " " : "") + svg_point(*at++, decimals);
  }
  return data;
}

std::string svg_matrix(const page::Transform& t) {
  constexpr int decimals = 6;
  if (t.only_moves()) return "translate(" + svg_point(t.shift, 3) + ")";
  return fmt::format("matrix({} {} {} {} {})", css_number(t.xx, decimals), css_number(t.yx, decimals),
                     css_number(t.xy, decimals), css_number(t.yy, decimals), svg_point(t.shift, 3));
}

std::string svg_stroke(const page::Stroke& stroke) {
  constexpr const char* caps[] = {"", R"( stroke-linecap="round")", R"( stroke-linecap="square")"};
  constexpr const char* joins[] = {"", R"( stroke-linejoin="round")", R"( stroke-linejoin="bevel")"};
  const page::LineStyle style = stroke.style();
  std::string text = fmt::format(R"( stroke="{}" stroke-width="{}"{}{})", css_colour(stroke.colour),
                                 css_number(stroke.width.pt(), 4), caps[static_cast<size_t>(style.cap)],
                                 joins[static_cast<size_t>(style.join)]);
  if (stroke.dash.empty()) return text;
  text += R"( stroke-dasharray=")";
  for (const Length length : stroke.dash)
    text += css_number(std::max(length, page::shortest_dash).pt(), 3) + " ";
  text.back() = '"';
  return text + fmt::format(R"( stroke-dashoffset="{}")", css_number(style.dash_offset, 3));
}

// All of its element after the id.
std::string svg_gradient(const page::Gradient& gradient) {
  const auto number = [](Length length) { return css_number(length.pt(), 4); };
  const auto [from, to] = std::pair(gradient.from, gradient.to);
  std::string text = gradient.radius
                         ? fmt::format(R"( fx="{}" fy="{}" cx="{}" cy="{}" r="{}")", number(from.x),
                                       number(from.y), number(to.x), number(to.y), number(*gradient.radius))
                         : fmt::format(R"( x1="{}" y1="{}" x2="{}" y2="{}")", number(from.x), number(from.y),
                                       number(to.x), number(to.y));
  text += fmt::format(R"( gradientUnits="userSpaceOnUse" gradientTransform="{}">)",
                      svg_matrix(gradient.transform));
  for (const page::Gradient::Stop& stop : gradient.stops)
    text += fmt::format(R"(<stop offset="{}" stop-color="{}"/>)", css_number(stop.offset, 4),
                        css_colour(stop.colour));
  return text + (gradient.radius ? "</radialGradient>" : "</linearGradient>");
}

}  // namespace

// The glyphs of one font, in its own units.
class InlineSvg::Outlines {
 public:
  explicit Outlines(const page::Font& font) {
    if (FT_Init_FreeType(&library_) == 0 &&
        FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(font.bytes.data()),
                           static_cast<FT_Long>(font.bytes.size()), font.index, &face_) == 0)
      return;
    FT_Done_FreeType(library_);
    throw Error(Code::output, {}, fmt::format("the font '{}' is damaged", font.name), "replace its file");
  }
  Outlines(const Outlines&) = delete;
  ~Outlines() { FT_Done_FreeType(library_); }

  double units_to_an_em() const { return std::max<double>(face_->units_per_EM, 1); }

  std::string path_of(uint32_t glyph) const {
    using Vector = const FT_Vector*;
    static constexpr auto add = [](void* data, char verb, std::initializer_list<Vector> points) {
      std::string& text = *static_cast<std::string*>(data) += verb;
      for (const Vector point : points) text += fmt::format("{} {} ", point->x, -point->y);
      text.pop_back();
      return 0;
    };
    const FT_Outline_Funcs steps{[](Vector to, void* data) { return add(data, 'M', {to}); },
                                 [](Vector to, void* data) { return add(data, 'L', {to}); },
                                 [](Vector control, Vector to, void* data) {
                                   return add(data, 'Q', {control, to});
                                 },
                                 [](Vector first, Vector second, Vector to, void* data) {
                                   return add(data, 'C', {first, second, to});
                                 }};
    std::string data;
    if (FT_Load_Glyph(face_, glyph, FT_LOAD_NO_SCALE) == 0 && face_->glyph->format == FT_GLYPH_FORMAT_OUTLINE)
      FT_Outline_Decompose(&face_->glyph->outline, &steps, &data);
    return data;
  }

  std::map<uint32_t, std::string> ids;  // empty for a glyph that draws nothing

 private:
  FT_Library library_ = nullptr;
  FT_Face face_ = nullptr;
};

InlineSvg::InlineSvg() = default;
InlineSvg::~InlineSvg() = default;

std::string InlineSvg::content_of(const page::Items& items) {
  std::string out;
  add(items, 1, out);
  return out;
}

std::string InlineSvg::define(std::string_view tag, const std::string& rest) {
  const auto [known, is_new] = ids_.try_emplace(rest, "s" + std::to_string(ids_.size()));
  if (is_new) definitions_ += fmt::format(R"(<{} id="{}"{})", tag, known->second, rest);
  return known->second;
}

void InlineSvg::add(const page::Items& items, int decimals, std::string& out) {
  for (const page::Item& item : items) {
    std::visit(Overloaded{[&](const page::Shape& shape) { add(shape, decimals, out); },
                          [&](const page::GlyphRun& run) { add(run, out); },
                          [&](const page::Picture& picture) { add(picture, decimals, out); },
                          [&](const page::Group& group) { add(group, decimals, out); }, [](const auto&) {}},
               item.kind());
  }
}

void InlineSvg::add(const page::Shape& shape, int decimals, std::string& out) {
  if (shape.path.empty()) return;
  // Something as small as an icon needs finer numbers.
  const Rect bounds = shape.path.bounds();
  const bool is_small = std::max(bounds.width, bounds.height) < 24_pt;
  out += fmt::format(R"(<path d="{}" fill=")", svg_path(shape.path, decimals + (is_small ? 1 : 0)));
  if (shape.gradient) {
    const char* tag = shape.gradient->radius ? "radialGradient" : "linearGradient";
    out += "url(#" + define(tag, svg_gradient(*shape.gradient)) + ")\"";
  } else {
    out += (shape.fill ? css_colour(*shape.fill) : "none") + '"';
  }
  if (shape.even_odd) out += R"( fill-rule="evenodd")";
  if (shape.stroke) out += svg_stroke(*shape.stroke);
  if (shape.opacity < 1)
    out += fmt::format(R"( fill-opacity="{0}" stroke-opacity="{0}")", css_number(shape.opacity, 3));
  out += "/>";
}

void InlineSvg::add(const page::GlyphRun& run, std::string& out) {
  if (run.glyphs.empty() || run.size <= 0_pt) return;
  std::unique_ptr<Outlines>& font = fonts_[run.font];
  if (!font) font = std::make_unique<Outlines>(*run.font);
  const double scale = run.size.pt() / font->units_to_an_em();
  out += fmt::format(R"(<g fill="{}" transform="{}">)", css_colour(run.colour),
                     svg_matrix({.xx = scale, .yy = scale, .shift = run.origin}));
  for (const page::Glyph& glyph : run.glyphs) {
    const auto [id, is_new] = font->ids.try_emplace(glyph.id);
    if (const std::string path = is_new ? font->path_of(glyph.id) : ""; !path.empty())
      id->second = define("path", fmt::format(R"( d="{}"/>)", path));
    if (id->second.empty()) continue;
    out.append(R"(<use href="#)")
        .append(id->second)
        .append(R"(" x=")")
        .append(css_number(glyph.x / scale, 0)) += '"';
    out += glyph.y == 0 ? "/>" : fmt::format(R"( y="{}"/>)", css_number(glyph.y / scale, 0));
  }
  out += "</g>";
}

void InlineSvg::add(const page::Picture& picture, int decimals, std::string& out) {
  const page::Image& image = *picture.image;
  const Rect& box = picture.box;
  if (box.width <= 0_pt || box.height <= 0_pt) return;
  const Size size = image.natural_size;
  std::string& id = pictures_[picture.image];
  if (id.empty() && image.vectors) {
    std::string content = ">";
    add(page::vectors_of({picture.image, {{}, {}, size.width, size.height}}), decimals + 2, content);
    id = define("g", content + "</g>");
  } else if (id.empty()) {
    const std::string address =
        image.jpeg.empty() ? art::data_url_of("image/png", encode_png(image.bitmap, 0, image.translucent))
                           : art::data_url_of("image/jpeg", image.jpeg);
    id = define("image",
                fmt::format(R"( width="{}" height="{}" preserveAspectRatio="none" href="{}"/>)",
                            css_number(size.width.pt(), 3), css_number(size.height.pt(), 3), address));
  }
  out += fmt::format(
      R"(<use href="#{}" transform="{}"/>)", id,
      svg_matrix({.xx = box.width / size.width, .yy = box.height / size.height, .shift = box.origin()}));
}

void InlineSvg::add(const page::Group& group, int decimals, std::string& out) {
  constexpr int most_decimals = 7;
  for (double scale = group.transform.magnification(); scale > 1.5 && decimals < most_decimals; scale /= 10)
    ++decimals;
  std::string attributes;
  if (!group.transform.only_moves() || group.transform.shift != Point())
    attributes += fmt::format(R"( transform="{}")", svg_matrix(group.transform));
  if (!group.clip.empty()) {
    const std::string clip =
        fmt::format(R"(><path d="{}"{}/></clipPath>)", svg_path(group.clip, decimals + 1),
                    group.even_odd ? R"( clip-rule="evenodd")" : "");
    attributes += " clip-path=\"url(#" + define("clipPath", clip) + ")\"";
  }
  if (group.opacity < 1) attributes += fmt::format(R"( opacity="{}")", css_number(group.opacity, 3));
  if (!attributes.empty()) out += "<g" + attributes + ">";
  add(*group.items, decimals, out);
  if (!attributes.empty()) out += "</g>";
}

std::string css_colour(page::Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

// A map has a hundred thousand of these, so they are written as whole numbers.
std::string css_number(double number, int decimals) {
  constexpr double largest = 1e15;
  double scaled = std::isfinite(number) ? std::abs(number) : 0;
  for (int i = 0; i < decimals; ++i) scaled *= 10;
  auto units = static_cast<uint64_t>(std::llround(std::min(scaled, largest)));
  for (; decimals > 0 && units % 10 == 0; --decimals) units /= 10;
  std::string text = fmt::format_int(units).str();
  if (decimals > 0) {
    text.insert(0, std::max<std::ptrdiff_t>(decimals + 1 - std::ssize(text), 0), '0');
    text.insert(text.size() - decimals, 1, '.');
  }
  return number < 0 && units > 0 ? '-' + text : text;
}

}  // namespace muster::output

#include "art/svg_paint.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "art/svg_values.h"

namespace muster::art {
namespace {

constexpr size_t most_gradient_stops = 1000;

// The least and greatest values that a cubic curve takes along one axis.
void include_curve(double a, double b, double c, double d, double& low, double& high) {
  const auto include = [&](double t) {
    if (!(t >= 0 && t <= 1)) return;
    const double s = 1 - t, value = s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d;
    low = std::min(low, value);
    high = std::max(high, value);
  };
  const double square = d - a + 3 * (b - c), linear = 2 * (a - 2 * b + c), constant = b - a;
  const double root = std::sqrt(linear * linear - 4 * square * constant);
  include(1);
  if (std::abs(square) < 1e-9) return include(-constant / linear);
  include((-linear + root) / (2 * square));
  include((-linear - root) / (2 * square));
}

// From the unit square to the box around the outline itself, which is within that around its control points.
page::Transform to_bounding_box(const page::Path& path) {
  const Point* at = path.points().data();
  double left = at->x.pt(), right = left, top = at->y.pt(), bottom = top;
  for (const page::Path::Verb verb : path.verbs()) {
    if (verb == page::Path::Verb::close) continue;
    const bool curves = verb == page::Path::Verb::curve;
    const Point a = curves ? at[-1] : *at, b = *at, c = at[curves ? 1 : 0], d = at[curves ? 2 : 0];
    include_curve(a.x.pt(), b.x.pt(), c.x.pt(), d.x.pt(), left, right);
    include_curve(a.y.pt(), b.y.pt(), c.y.pt(), d.y.pt(), top, bottom);
    at += curves ? 3 : 1;
  }
  return {.xx = right - left, .yy = bottom - top, .shift = {Length::points(left), Length::points(top)}};
}

std::vector<page::Gradient::Stop> stops_of(const XmlElement& gradient, float opacity) {
  std::vector<page::Gradient::Stop> stops;
  for (const XmlElement& stop : gradient.children) {
    if (svg_opacity(stop.get("stop-opacity")) != opacity) throw NotVector();
    const double offset =
        std::clamp(svg_number(stop.get("offset", "0")), stops.empty() ? 0 : stops.back().offset, 1.0);
    stops.push_back({offset, svg_colour(stop.get("stop-color", "#000"))});
  }
  if (stops.front().offset > 0) stops.insert(stops.begin(), {0, stops.front().colour});
  if (stops.back().offset < 1) stops.push_back({1, stops.back().colour});
  return stops;
}

}  // namespace

std::string_view SvgStyle::get(std::string_view property, std::string_view otherwise) const {
  for (const SvgStyle* style = this; style; style = style->parent) {
    if (const std::string_view value = style->element.get(property); !value.empty()) return value;
  }
  return otherwise;
}

float svg_opacity(std::string_view text) {
  return text.empty() ? 1 : static_cast<float>(std::clamp(svg_number(text), 0.0, 1.0));
}

std::optional<page::Stroke> svg_stroke(const SvgStyle& style) {
  using Cap = page::LineStyle::Cap;
  using Join = page::LineStyle::Join;
  const std::string_view paint = style.get("stroke", "none");
  if (paint == "none") return std::nullopt;
  page::Stroke stroke{svg_colour(paint), svg_length(style.get("stroke-width", "1"))};
  if (stroke.width <= 0_pt) return std::nullopt;
  if (const std::string_view dashes = style.get("stroke-dasharray", "none"); dashes != "none") {
    for (const double length : svg_numbers(dashes)) stroke.dash.push_back(Length::points(length));
  }
  const std::string_view cap = style.get("stroke-linecap"), join = style.get("stroke-linejoin");
  // PDF has no negative offset. The pattern repeats after twice its length at most.
  const double period = 2 * std::accumulate(stroke.dash.begin(), stroke.dash.end(), 0_pt).pt();
  const double offset = svg_number(style.get("stroke-dashoffset", "0"));
  stroke.exact = {
      .cap = cap == "round"    ? Cap::round
             : cap == "square" ? Cap::square
                               : Cap::butt,
      .join = join == "round"   ? Join::round
              : join == "bevel" ? Join::bevel
                                : Join::mitre,
      .mitre_limit = static_cast<float>(std::max(1.0, svg_number(style.get("stroke-miterlimit", "4")))),
      .dash_offset = static_cast<float>(period > 0 ? offset - period * std::floor(offset / period) : 0)};
  return stroke;
}

void fill_with_gradient(page::Shape& shape, const XmlElement& gradient) {
  if (gradient.get("spreadMethod", "pad") != "pad" || svg_number(gradient.get("fr", "0")) != 0 ||
      gradient.children.empty() || gradient.children.size() > most_gradient_stops) {
    throw NotVector();
  }
  const auto point = [&](std::string_view x, std::string_view y) {
    return Point{svg_length(gradient.get(x)), svg_length(gradient.get(y))};
  };
  const float opacity = svg_opacity(gradient.children[0].get("stop-opacity"));
  page::Gradient made{.transform = svg_transform(gradient.get("gradientTransform")),
                      .stops = stops_of(gradient, opacity)};
  const bool is_radial = gradient.name == "radialGradient";
  made.from = is_radial ? point("fx", "fy") : point("x1", "y1");
  made.to = is_radial ? point("cx", "cy") : point("x2", "y2");
  if (is_radial) made.radius = svg_length(gradient.get("r"));
  if (gradient.get("gradientUnits") != "userSpaceOnUse")
    made.transform = made.transform.then(to_bounding_box(shape.path));
  if (!is_invertible(made.transform) || (made.radius ? *made.radius <= 0_pt : made.from == made.to))
    throw NotVector();
  shape.opacity *= opacity;
  shape.gradient = std::make_shared<const page::Gradient>(std::move(made));
}

}  // namespace muster::art

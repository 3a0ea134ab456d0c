#include "aids/curves.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "aids/round_step.h"

namespace muster::aids {
namespace {

doc::Stroke line_stroke(const theme::Palette& colours, size_t index) {
  static const std::vector<std::vector<Length>> dashes = {
      {}, {5_pt, 2_pt}, {1.2_pt, 1.6_pt}, {6_pt, 2_pt, 1.2_pt, 2_pt}, {2.6_pt, 2.6_pt}};
  return {colours.side(index), 1.2_pt, dashes[index % dashes.size()]};
}

class Plot {
 public:
  Plot(const Curves& curves, const theme::Palette& colours, Size room) : curves_(curves), colours_(colours) {
    drawing_.size = {room.width, std::min({room.height, room.width * 0.6, 70_mm})};
    area_ = {26_pt, 5_pt, drawing_.size.width - 34_pt, drawing_.size.height - 30_pt};
    for (const Curves::Line& line : curves.lines) {
      top_ = std::max(top_, std::ranges::max(line.heights));
      bottom_ = std::min(bottom_, std::ranges::min(line.heights));
    }
    step_ = round_step(std::max(top_ - bottom_, 1e-6) / 5);
    top_ = std::max(std::ceil(top_ / step_ - 1e-9) * step_, bottom_ + step_);
    bottom_ = std::floor(bottom_ / step_) * step_;
  }

  doc::Drawing draw() {
    draw_y_axis();
    draw_x_axis();
    for (size_t i = 0; i < curves_.lines.size(); ++i) {
      std::vector<Point> points;
      for (const double height : curves_.lines[i].heights)
        points.push_back({x_of(curves_.places[points.size()]), y_of(height)});
      drawing_.marks.emplace_back(
          doc::Shape{.path = doc::Path::polyline(points), .stroke = line_stroke(colours_, i)});
    }
    return std::move(drawing_);
  }

 private:
  Length x_of(double place) const {
    const double reach = curves_.places.back() - curves_.places.front();
    return area_.x + area_.width * (reach > 0 ? (place - curves_.places.front()) / reach : 0.5);
  }
  Length y_of(double height) const {
    return area_.bottom() - area_.height * ((height - bottom_) / (top_ - bottom_));
  }

  void rule(Point from, Point to, doc::Colour colour) {
    drawing_.marks.emplace_back(doc::Shape{.path = doc::Path::line(from, to), .stroke = doc::Stroke{colour}});
  }

  void draw_y_axis() {
    for (int i = 0; i <= std::lround((top_ - bottom_) / step_); ++i) {
      const double height = bottom_ + i * step_;
      rule({area_.x, y_of(height)}, {area_.right(), y_of(height)}, i == 0 ? colours_.ink : colours_.rule);
      const std::string label =
          curves_.percent ? fmt::format("{:.4g}%", height * 100) : typeset_number(height);
      drawing_.marks.emplace_back(doc::Lettering{label, {{area_.x - 3_pt, y_of(height)}, doc::Align::right}});
    }
  }

  void draw_x_axis() {
    size_t longest = 1;
    for (const std::string& label : curves_.place_labels) longest = std::max(longest, label.size());
    Length free_from;
    for (size_t i = 0; i < curves_.places.size(); ++i) {
      const Point at{x_of(curves_.places[i]), area_.bottom()};
      if (at.x < free_from) continue;
      free_from = at.x + 4.5_pt * longest + 7_pt;
      rule(at, at + Point{0_pt, 2.5_pt}, colours_.ink);
      drawing_.marks.emplace_back(doc::Lettering{curves_.place_labels[i], {at + Point{0_pt, 8_pt}}});
    }
    drawing_.marks.emplace_back(
        doc::Lettering{doc::bold(curves_.x_title), {{area_.centre().x, area_.bottom() + 19_pt}}});
  }

  const Curves& curves_;
  const theme::Palette& colours_;
  doc::Drawing drawing_;
  Rect area_;
  double top_ = 0, bottom_ = 0, step_ = 1;
};

}  // namespace

doc::Figure curves_figure(const Composer& composer, Curves curves, const Span& span) {
  doc::Text key;
  if (curves.lines.size() > 1 && !curves.key_title.empty()) key = doc::bold(curves.key_title) + "\u2003";
  for (size_t i = 0; i < curves.lines.size() && curves.lines.size() > 1; ++i) {
    const doc::Shape sample{.path = doc::Path::line({0_pt, 3_pt}, {18_pt, 3_pt}),
                            .stroke = line_stroke(composer.colours(), i)};
    key += doc::inline_drawing({{18_pt, 6_pt}, {sample}}) + "\u00A0" + curves.lines[i].label + "\u2003 ";
  }
  doc::Figure figure{.max_height = 0.4, .span = span};
  figure.draw = [curves = std::move(curves), colours = composer.colours()](Size room) {
    return Plot(curves, colours, room).draw();
  };
  if (!key.empty()) figure.legend = {doc::Paragraph{std::move(key), "label", doc::Align::centre}};
  return figure;
}

}  // namespace muster::aids

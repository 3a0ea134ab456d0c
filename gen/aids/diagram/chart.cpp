// A flowchart's boxes and arrows.
#include <algorithm>

#include "aids/diagram/flow_sketch.h"
#include "aids/diagram/layering.h"

namespace muster::aids {
namespace {

// Its corners are rounded, so that where two lines cross, neither seems to turn.
doc::Path rounded_route(Points route, Length radius) {
  route.erase(std::unique(route.begin(), route.end(),
                          [](Point a, Point b) { return distance_between(a, b) < 0.01_pt; }),
              route.end());
  doc::Path path;
  path.move_to(route.front());
  for (size_t i = 1; i + 1 < route.size(); ++i) {
    const Point corner = route[i];
    const auto towards = [&](Point other) {
      return corner + (other - corner) * std::min(0.5, radius / distance_between(corner, other));
    };
    const Point in = towards(route[i - 1]), out = towards(route[i + 1]);
    path.line_to(in).curve_to((in + corner) * 0.5, (out + corner) * 0.5, out);
  }
  return path.line_to(route.back());
}

class ChartPainter {
 public:
  ChartPainter(const FlowSketch& chart, const doc::Room& room) : chart_(chart), room_(room) {}

  doc::Drawing paint() {
    Graph graph{.nodes = chart_.steps.size(),
                .size_of = [this](size_t node, Length most) { return size_of(node, most); }};
    for (const FlowSketch::Arrow& arrow : chart_.arrows)
      graph.edges.push_back(
          {arrow.from, arrow.to, arrow.label.empty() ? Size() : room_.measure(label_box(arrow))});
    const Layered layered = lay_out_graph(graph, room_.width, 62_pt * room_.scale, room_.scale);
    drawing_.size = layered.size;
    for (const Points& route : layered.routes) add_arrow(route);
    for (size_t node = 0; node < graph.nodes; ++node) add_step(node, layered.nodes[node]);
    for (size_t edge = 0; edge < graph.edges.size(); ++edge)
      add_label(chart_.arrows[edge], layered.labels[edge]);
    return std::move(drawing_);
  }

 private:
  Size padding(size_t node) const {
    const FlowSketch::Step& step = chart_.steps[node];
    return {(step.asks ? 8_pt : step.ends ? 6_pt : 4.5_pt) * room_.scale, 3.5_pt * room_.scale};
  }

  doc::TextBox words_of(size_t node, Length width) const {
    const FlowSketch::Step& step = chart_.steps[node];
    doc::Blocks content = step.text;
    if (!step.title.empty()) content.insert(content.begin(), doc::Paragraph{step.title});
    doc::TextBox box =
        FlowSketch::box_for(std::move(content), width - padding(node).width * 2, room_.scale, step.span);
    box.align = doc::Align::centre;
    return box;
  }

  Size size_of(size_t node, Length most) const {
    const Size words = room_.measure(words_of(node, std::min(most, 190_pt * room_.scale))),
               pad = padding(node);
    return {std::max(words.width + pad.width * 2, std::min(most, 44_pt)), words.height + pad.height * 2};
  }

  doc::TextBox label_box(const FlowSketch::Arrow& arrow) const {
    const size_t answers = std::ranges::count(chart_.arrows, arrow.from, &FlowSketch::Arrow::from);
    doc::TextBox box =
        FlowSketch::box_for({doc::Paragraph{doc::bold(arrow.label)}}, room_.width / (answers + 1.0),
                            room_.scale * 0.92, chart_.steps[arrow.from].span);
    box.align = doc::Align::centre;
    box.colour = chart_.accent;
    return box;
  }

  void add_arrow(Points route) {
    const Point tip = route.back();
    const Length head = 4.6_pt * room_.scale * (route[route.size() - 2].y < tip.y ? 1 : -1);
    route.back().y -= head * 0.8;
    drawing_.marks.emplace_back(
        doc::Shape{.path = rounded_route(route, 3.5_pt), .stroke = doc::Stroke{chart_.colours.ink, 0.7_pt}});
    drawing_.marks.emplace_back(doc::Shape{
        doc::Path::polygon(Points{tip, tip + Point{head * 0.5, -head}, tip - Point{head * 0.5, head}}),
        chart_.colours.ink});
  }

  // A question is pointed and an end is round, so that they differ in grey.
  doc::Path shape_of(size_t node, const Rect& box) const {
    const FlowSketch::Step& step = chart_.steps[node];
    if (!step.asks) return doc::Path::rectangle(box, step.ends ? std::min(box.height / 2, 9_pt) : 1.5_pt);
    const Length point = padding(node).width * 0.9, middle = box.centre().y;
    return doc::Path::polygon(Points{{box.x, middle},
                                     {box.x + point, box.y},
                                     {box.right() - point, box.y},
                                     {box.right(), middle},
                                     {box.right() - point, box.bottom()},
                                     {box.x + point, box.bottom()}});
  }

  void add_step(size_t node, const Rect& box) {
    const FlowSketch::Step& step = chart_.steps[node];
    const doc::Colour fill = !chart_.fills || step.ends ? page::white
                             : step.asks                ? page::mix(page::white, chart_.accent, 0.14)
                                                        : chart_.colours.tint;
    drawing_.marks.emplace_back(doc::Shape{
        shape_of(node, box), fill,
        doc::Stroke{step.asks ? chart_.accent : chart_.colours.ink, step.asks || step.ends ? 1_pt : 0.5_pt}});
    doc::TextBox words = words_of(node, box.width);
    words.box = {box.x + padding(node).width, box.y, words.box.width, box.height};
    words.vertical = doc::VerticalAlign::middle;
    drawing_.marks.emplace_back(std::move(words));
  }

  void add_label(const FlowSketch::Arrow& arrow, const Rect& box) {
    if (arrow.label.empty()) return;
    drawing_.marks.emplace_back(doc::Shape{doc::Path::rectangle(box, 2_pt), page::white});
    doc::TextBox words = label_box(arrow);
    words.box = box;
    drawing_.marks.emplace_back(std::move(words));
  }

  const FlowSketch& chart_;
  const doc::Room& room_;
  doc::Drawing drawing_;
};

}  // namespace

doc::Drawing draw_chart(const FlowSketch& chart, const doc::Room& room) {
  return ChartPainter(chart, room).paint();
}

}  // namespace muster::aids

// Numbered steps as chevrons: in a row where there is room, and otherwise down the page.
#include <algorithm>

#include "aids/diagram/flow_sketch.h"
#include "aids/map/geometry.h"

namespace muster::aids {
namespace {

class StripPainter {
 public:
  StripPainter(const FlowSketch& strip, const doc::Room& room)
      : strip_(strip),
        room_(room),
        point_(5.5_pt * room.scale),
        pad_(3.5_pt * room.scale),
        drawing_{{room.width, {}}} {}

  doc::Drawing paint() {
    const bool has_text =
        std::ranges::any_of(strip_.steps, [](const auto& step) { return !step.text.empty(); });
    const Length each = (room_.width - point_) / static_cast<double>(strip_.steps.size());
    each >= (has_text ? 76_pt : 58_pt) * room_.scale ? paint_row(each) : paint_column();
    return std::move(drawing_);
  }

 private:
  doc::Colour on_accent() const {
    return strip_.fills ? page::legible_on(strip_.accent, strip_.colours.ink) : strip_.colours.ink;
  }

  doc::TextBox heading_of(size_t index, Length width) const {
    const FlowSketch::Step& step = strip_.steps[index];
    const doc::Text number = doc::bold(std::to_string(index + 1) + "\u2002");
    doc::TextBox box =
        FlowSketch::box_for({doc::Paragraph{number + step.title}}, width, room_.scale * 1.05, step.span);
    box.colour = on_accent();
    box.vertical = doc::VerticalAlign::middle;
    return box;
  }

  doc::TextBox text_of(size_t index, Length width) const {
    return FlowSketch::box_for(strip_.steps[index].text, width, room_.scale, strip_.steps[index].span);
  }

  void add_shape(const Points& outline, doc::Colour fill) {
    drawing_.marks.emplace_back(strip_.fills ? doc::Shape{doc::Path::polygon(outline), fill}
                                             : doc::Shape{.path = doc::Path::polygon(outline),
                                                          .stroke = doc::Stroke{strip_.colours.ink, 0.6_pt}});
  }

  void add_words(doc::TextBox words, Point at, Length height) {
    words.box = {at.x, at.y, words.box.width, height};
    if (!words.content.empty()) drawing_.marks.emplace_back(std::move(words));
  }

  void paint_row(Length each) {
    const Length gap = 2.2_pt, inner = each - gap - pad_ * 2;
    Length band, body;
    for (size_t index = 0; index < strip_.steps.size(); ++index) {
      band = std::max(band, room_.measure(heading_of(index, inner - point_ + pad_)).height + pad_ * 2);
      if (!strip_.steps[index].text.empty())
        body = std::max(body, room_.measure(text_of(index, inner)).height + pad_ * 2);
    }
    for (size_t index = 0; index < strip_.steps.size(); ++index) {
      const Length left = each * static_cast<double>(index), right = left + each - gap,
                   notch = index == 0 ? 0_pt : point_;
      if (body > 0_pt)
        add_shape({{left, band}, {right, band}, {right, band + body}, {left, band + body}},
                  strip_.colours.tint);
      add_shape({{left, 0_pt},
                 {right, 0_pt},
                 {right + point_, band / 2},
                 {right, band},
                 {left, band},
                 {left + notch, band / 2}},
                strip_.accent);
      add_words(heading_of(index, inner - point_ + pad_), {left + notch + pad_, 0_pt}, band);
      add_words(text_of(index, inner), {left + pad_, band + pad_}, body);
    }
    drawing_.size.height = band + body;
  }

  void paint_column() {
    const Length gap = 2_pt, tab = 20_pt * room_.scale, drop = point_ * 0.8;
    Length top;
    for (size_t index = 0; index < strip_.steps.size(); ++index) {
      const FlowSketch::Step& step = strip_.steps[index];
      doc::TextBox words = text_of(index, room_.width - tab - pad_ * 2.5);
      if (!step.title.empty())
        words.content.insert(words.content.begin(), doc::Paragraph{doc::coloured(step.title, strip_.accent)});
      words.vertical = doc::VerticalAlign::middle;
      const Length height = std::max(room_.measure(words).height + pad_ * 1.5, tab), bottom = top + height;
      const Length notch = index == 0 ? 0_pt : drop;
      add_shape({{tab, top}, {room_.width, top}, {room_.width, bottom}, {tab, bottom}}, strip_.colours.tint);
      add_shape({{0_pt, top},
                 {tab / 2, top + notch},
                 {tab, top},
                 {tab, bottom},
                 {tab / 2, bottom + drop},
                 {0_pt, bottom}},
                strip_.accent);
      drawing_.marks.emplace_back(doc::Lettering{doc::bold(std::to_string(index + 1)),
                                                 {{tab / 2, top + (height + notch) / 2 + drop / 4}},
                                                 "label",
                                                 11_pt * room_.scale,
                                                 on_accent()});
      add_words(std::move(words), {tab + pad_ * 1.5, top}, height);
      top = bottom + gap;
    }
    drawing_.size.height = top + drop;
  }

  const FlowSketch& strip_;
  const doc::Room& room_;
  Length point_, pad_;
  doc::Drawing drawing_;
};

}  // namespace

doc::Drawing draw_strip(const FlowSketch& strip, const doc::Room& room) {
  return StripPainter(strip, room).paint();
}

}  // namespace muster::aids

// A flowchart with its words and colours settled, ready to be drawn at any size on any thread.
#pragma once

#include "doc/drawing.h"

namespace muster::aids {

struct FlowSketch {
  struct Step {
    doc::Text title;  // with its icon and aside
    doc::Blocks text;
    bool asks = false, ends = false;
    Span span;
  };
  struct Arrow {
    size_t from = 0, to = 0;
    doc::Text label;
  };

  std::vector<Step> steps;
  std::vector<Arrow> arrows;
  theme::Palette colours;
  doc::Colour accent;
  bool fills = true;

  // For a step's words, at the top left corner of the drawing.
  static doc::TextBox box_for(doc::Blocks content, Length width, double scale, const Span& span) {
    return {.box = {{}, {}, width, 10'000_pt},
            .content = std::move(content),
            .style = "table",
            .scale = scale * 0.95,
            .name = "this step",
            .span = span};
  }
};

doc::Drawing draw_chart(const FlowSketch& chart, const doc::Room& room);
doc::Drawing draw_strip(const FlowSketch& strip, const doc::Room& room);

}  // namespace muster::aids

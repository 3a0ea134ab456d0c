// Mats: labelled spaces for figures or cards, beside the rule that governs them.
#include <fmt/format.h>

#include "aids/tool_drawings.h"

namespace muster::aids {
namespace {

class MatDrawer {
 public:
  MatDrawer(Composer& composer, const game::Tool& tool)
      : composer_(composer),
        tool_(tool),
        colour_(tool.side ? composer.colour_of_side(tool.side.id) : composer.accent()),
        is_large_(tool.spaces.size() > most_across),
        scale_(is_large_ ? 1.25 : 1),
        // Two small mats share a sheet, and a large one takes all of it.
        drawing_{.size = is_large_ ? Size{250_mm, 180_mm} : Size{180_mm, 118_mm}, .accent = colour_} {}

  doc::Drawing draw() {
    const Rect whole{0_pt, 0_pt, drawing_.size.width, drawing_.size.height};
    const Length band = 13_mm * scale_;
    add_band({0_pt, 0_pt, whole.width, band});
    drawing_.marks.emplace_back(
        doc::Shape{.path = doc::Path::rectangle(whole), .stroke = doc::Stroke{colour_, 0.8_pt}});
    Rect room = Rect{0_pt, band, whole.width, whole.height - band}.inset(gap);
    if (!tool_.text.empty()) {
      const Length width = tool_.spaces.empty() ? room.width : 56_mm * scale_;
      drawing_.marks.emplace_back(text_box({room.right() - width, room.y, width, room.height},
                                           composer_.blocks(tool_.text), "card_text"));
      room.width -= width + gap;
    }
    add_spaces(room);
    return std::move(drawing_);
  }

 private:
  static constexpr size_t most_across = 4;
  static constexpr Length gap = 4_mm;

  doc::TextBox text_box(const Rect& box, doc::Blocks content, const char* style) const {
    return {.box = box,
            .content = std::move(content),
            .style = style,
            .align = doc::Align::left,
            .scale = scale_,
            .name = fmt::format("the mat '{}'", tool_.name()),
            .span = tool_.span};
  }

  void add_band(const Rect& band) {
    const bool fills = composer_.theme().fills;
    drawing_.marks.emplace_back(doc::Shape{doc::Path::rectangle(band),
                                           fills ? std::optional(colour_) : std::nullopt,
                                           doc::Stroke{colour_, 0.8_pt}});
    doc::TextBox title = text_box({gap, 1_mm, band.width - gap * 2, band.height - 2_mm},
                                  {doc::Paragraph{composer_.title(tool_)}}, "band");
    title.scale *= 1.25;
    title.vertical = doc::VerticalAlign::middle;
    title.colour = fills ? page::legible_on(colour_, composer_.colours().ink) : colour_;
    drawing_.marks.emplace_back(std::move(title));
  }

  void add_spaces(const Rect& room) {
    const size_t rows = (tool_.spaces.size() + most_across - 1) / most_across;
    const auto tint =
        composer_.theme().fills ? std::optional(page::mix(page::white, colour_, 0.07)) : std::nullopt;
    for (size_t i = 0; i < tool_.spaces.size(); ++i) {
      const size_t across = (tool_.spaces.size() + rows - 1) / rows;
      const size_t row = i / across;
      const Size step{(room.width + gap) / across, (room.height + gap) / rows};
      const Rect box{room.x + step.width * (i % across), room.y + step.height * row, step.width - gap,
                     step.height - gap};
      drawing_.marks.emplace_back(
          doc::Shape{doc::Path::rectangle(box, 2_mm), tint, doc::Stroke{colour_, 0.6_pt}});
      doc::Blocks content = {
          doc::Paragraph{doc::coloured(doc::bold(composer_.text(tool_.spaces[i].title)), colour_)}};
      append(content, composer_.blocks(tool_.spaces[i].text));
      drawing_.marks.emplace_back(text_box(box.inset(2_mm * scale_), std::move(content), "table"));
    }
  }

  Composer& composer_;
  const game::Tool& tool_;
  doc::Colour colour_;
  bool is_large_;
  double scale_;
  doc::Drawing drawing_;
};

}  // namespace

doc::Drawing mat_drawing(Composer& composer, const game::Tool& tool) {
  return MatDrawer(composer, tool).draw();
}

}  // namespace muster::aids

#include "aids/piece_pictures.h"

namespace muster::aids {

doc::Text piece_picture(const Composer& composer, const std::optional<CounterFace>& face, Length height) {
  if (!face) return {};
  const auto& [front, is_round] = *face;
  const double scale = std::min(1.0, height / front->size.height);
  const auto outline_of = [round = is_round](Size size) {
    const Rect box{{}, {}, size.width, size.height};
    return round ? doc::Path::ellipse(box) : doc::Path::rectangle(box);
  };
  doc::Drawing small{.size = {front->size.width * scale, front->size.height * scale},
                     .accent = front->accent};
  small.marks.emplace_back(doc::Layer{front->marks, doc::Transform::scale(scale), outline_of(front->size)});
  small.marks.emplace_back(
      doc::Shape{.path = outline_of(small.size), .stroke = doc::Stroke{composer.colours().muted, 0.3_pt}});
  return doc::inline_drawing(std::move(small));
}

}  // namespace muster::aids

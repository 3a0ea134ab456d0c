#include "aids/piece_pictures.h"

namespace muster::aids {

doc::Text piece_picture(const Composer& composer, const std::optional<CounterFace>& face, Length height) {
  if (!face) return {};
  const doc::Drawing& front = *face->drawing;
  const double scale = std::min(1.0, height / front.size.height);
  doc::Drawing small{.size = {front.size.width * scale, front.size.height * scale}, .accent = front.accent};
  small.marks.emplace_back(doc::Layer{front.marks, doc::Transform::scale(scale), face->outline()});
  small.marks.emplace_back(doc::Shape{.path = face->outline().transformed(doc::Transform::scale(scale)),
                                      .stroke = doc::Stroke{composer.colours().muted, 0.3_pt}});
  return doc::inline_drawing(std::move(small));
}

}  // namespace muster::aids

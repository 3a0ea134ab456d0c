#include "page/piece_outline.h"

#include <array>
#include <numbers>

namespace muster::page {

Size size_of(PieceShape shape, Length across) {
  const Length between_corners = across * 2 / std::numbers::sqrt3;
  return {shape == PieceShape::hex ? between_corners : across,
          shape == PieceShape::pointy_hex ? between_corners : across};
}

Path outline_of(PieceShape shape, const Rect& box, Length corner_radius) {
  if (shape == PieceShape::square) return Path::rectangle(box, corner_radius);
  if (shape == PieceShape::round) return Path::ellipse(box);
  const auto corner = [&](double along, double across) {
    if (shape == PieceShape::pointy_hex) std::swap(along, across);
    return Point{box.x + box.width * along, box.y + box.height * across};
  };
  return Path::polygon(std::array{corner(0, 0.5), corner(0.25, 0), corner(0.75, 0), corner(1, 0.5),
                                  corner(0.75, 1), corner(0.25, 1)});
}

Rect grown(PieceShape shape, const Rect& box, Length by) {
  const Size more = size_of(shape, by);
  return {box.x - more.width, box.y - more.height, box.width + more.width * 2, box.height + more.height * 2};
}

Rect square_within(PieceShape shape, const Rect& box) {
  if (shape == PieceShape::square) return box;
  // A design has a margin of its own, so its very corners may be cut off.
  const double share = shape == PieceShape::round ? 0.74 : 0.78;
  const Size unit = size_of(shape, 1_pt);
  const Length width = box.width * (share / unit.width.pt()),
               height = box.height * (share / unit.height.pt());
  return {box.centre().x - width / 2, box.centre().y - height / 2, width, height};
}

}  // namespace muster::page

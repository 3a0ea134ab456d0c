#include "aids/tray.h"

#include <algorithm>
#include <cmath>

namespace muster::aids {
namespace {

constexpr Length tray_gap = 3.5_mm, tray_heading = 7_mm;

// About square, but never so narrow that a title is cramped.
Length tray_width(const std::vector<TrayBox>& boxes) {
  double area = 0;
  Length widest = 6_in;
  for (const TrayBox& box : boxes) {
    for (const TrayBox::Space& space : box.spaces) {
      area += (space.size.width + tray_gap).pt() * (space.size.height + tray_gap).pt();
      widest = std::max(widest, (space.size.width + tray_gap) * 2 + tray_gap * 3);
    }
  }
  return std::max(widest, Length::points(std::sqrt(area) * 1.3));
}

// In rows, from under its title. Gives where they end.
Length fill_tray_box(const Composer& composer, const TrayBox& box, const Rect& room, size_t board,
                     doc::Marks& marks) {
  Point next = room.origin();
  Length bottom = room.y;
  for (const TrayBox::Space& space : box.spaces) {
    if (next.x > room.x && next.x + space.size.width > room.right()) next = {room.x, bottom + tray_gap};
    const Rect own{next.x, next.y, space.size.width, space.size.height};
    *space.place = {board, own.centre()};
    next.x = own.right() + tray_gap;
    bottom = std::max(bottom, own.bottom());
    if (space.label.empty()) continue;
    marks.emplace_back(doc::Shape{.path = doc::Path::rectangle(own, 1_mm),
                                  .stroke = doc::Stroke{composer.colours().muted, 0.5_pt, {2_pt, 2_pt}}});
    if (own.width >= 30_mm)
      marks.emplace_back(
          doc::Lettering{.text = space.label, .place = {own.centre()}, .colour = composer.colours().muted});
  }
  return bottom;
}

}  // namespace

Tray arrange_tray(const Composer& composer, const std::vector<TrayBox>& boxes, size_t board) {
  const Length width = tray_width(boxes);
  Tray tray;
  doc::Marks contents;
  Length top = tray_gap;
  for (const TrayBox& box : boxes) {
    const Rect room{tray_gap * 2, top + tray_heading + tray_gap / 2, width - tray_gap * 4, {}};
    const Length bottom = fill_tray_box(composer, box, room, board, contents) + tray_gap;
    const Rect frame{tray_gap, top, width - tray_gap * 2, bottom - top};
    tray.drawing.marks.emplace_back(doc::Shape{doc::Path::rectangle(frame, 1.5_mm), page::white,
                                               doc::Stroke{composer.colours().rule, 0.6_pt}});
    contents.emplace_back(doc::Lettering{.text = doc::bold(box.title),
                                         .place = {{room.x, top + tray_heading * 0.55}, doc::Align::left},
                                         .size = 10_pt});
    tray.zones.push_back({box.title, frame});
    top = bottom + tray_gap;
  }
  // A counter has no room for the credit that its icon asks for.
  for (const std::string& credit : composer.credits()) {
    contents.emplace_back(doc::Lettering{credit, {{tray_gap, top}, doc::Align::left}, "footer"});
    top += tray_gap;
  }
  tray.drawing.size = {width, top};
  tray.drawing.marks.insert(tray.drawing.marks.begin(),
                            doc::Shape{doc::Path::rectangle({{}, {}, width, top}), composer.colours().tint});
  std::ranges::move(contents, std::back_inserter(tray.drawing.marks));
  return tray;
}

}  // namespace muster::aids

#include "aids/map/panel_layout.h"

#include <algorithm>
#include <cmath>

namespace muster::aids {
namespace {

// A strip as it fills.
struct Bay {
  Rect room;
  std::vector<std::pair<size_t, Length>> panels;  // with how far along it each reaches
  Length used;

  bool is_row() const { return room.width > room.height; }
  Length length() const { return is_row() ? room.width : room.height; }
};

// In a row, a panel widens until it is low enough.
std::optional<Length> extent_in(const Bay& bay, const PanelNeeds& panel, double scale) {
  const Length left = bay.length() - bay.used, least = panel.least_width * scale;
  if (!bay.is_row()) {
    const Length height =
        least * 0.9 <= bay.room.width ? panel.height_at(bay.room.width, scale) : left * 2 + 1_pt;
    return height <= left ? std::optional(height) : std::nullopt;
  }
  for (Length width = least; width <= left; width = std::min(width * 1.25, left)) {
    if (panel.height_at(width, scale) <= bay.room.height) return width;
    if (width == left) break;
  }
  return std::nullopt;
}

bool put_in_bay(std::vector<Bay>& bays, const PanelNeeds& panel, size_t index, double scale, Length gap) {
  for (const bool takes_row : {panel.prefers_row, !panel.prefers_row}) {
    for (Bay& bay : bays) {
      const std::optional<Length> extent =
          bay.is_row() == takes_row ? extent_in(bay, panel, scale) : std::nullopt;
      if (!extent) continue;
      bay.panels.emplace_back(index, *extent);
      bay.used += *extent + gap;
      return true;
    }
  }
  return false;
}

// The hungry share what is spare. If there are none, all grow a little.
void fill_bay(const Bay& bay, const std::vector<PanelNeeds>& panels, Length gap, std::vector<Rect>& boxes) {
  double appetite = 0;
  for (const auto& entry : bay.panels) appetite += panels[entry.first].appetite;
  const Length spare = bay.length() - bay.used + gap,
               content = bay.used - gap * static_cast<double>(bay.panels.size());
  Length along;
  for (const auto& [index, least] : bay.panels) {
    const Length extent = least + (appetite > 0 ? spare * (panels[index].appetite / appetite)
                                                : least * std::min(spare / content, 0.35));
    boxes[index] = bay.is_row() ? Rect{bay.room.x + along, bay.room.y, extent, bay.room.height}
                                : Rect{bay.room.x, bay.room.y + along, bay.room.width, extent};
    along += extent + gap;
  }
}

}  // namespace

std::vector<Rect> strips_around(const Rect& taken, const Rect& sheet, Length gap) {
  constexpr Length narrowest = 1.4_in, lowest = 0.7_in, widest = 7.5_in;
  const Rect clear = taken.inset(-gap);
  std::vector<Rect> strips;
  Length left = sheet.x, right = sheet.right();
  for (const Rect& side : {Rect{clear.right(), sheet.y, sheet.right() - clear.right(), sheet.height},
                           Rect{sheet.x, sheet.y, clear.x - sheet.x, sheet.height}}) {
    if (side.width < narrowest) continue;
    (side.x < taken.x ? left : right) = side.x < taken.x ? taken.x : taken.right();
    const double columns = std::ceil(side.width / widest);
    const Length pitch = (side.width + gap) / columns;
    for (int column = 0; column < columns; ++column)
      strips.push_back({side.x + pitch * column, side.y, pitch - gap, side.height});
  }
  for (const Rect& end : {Rect{left, clear.bottom(), right - left, sheet.bottom() - clear.bottom()},
                          Rect{left, sheet.y, right - left, clear.y - sheet.y}}) {
    if (end.height >= lowest) strips.push_back(end);
  }
  return strips;
}

std::optional<PanelLayout> lay_out_panels(const std::vector<PanelNeeds>& panels,
                                          const std::vector<Rect>& strips, Length gap) {
  for (const double scale : {1.4, 1.25, 1.12, 1.0, 0.92, 0.85}) {
    std::vector<Bay> bays;
    for (const Rect& strip : strips) bays.push_back({strip});
    size_t placed = 0;
    while (placed < panels.size() && put_in_bay(bays, panels[placed], placed, scale, gap)) ++placed;
    if (placed < panels.size()) continue;
    PanelLayout layout{std::vector<Rect>(panels.size()), scale};
    for (const Bay& bay : bays) fill_bay(bay, panels, gap, layout.boxes);
    return layout;
  }
  return std::nullopt;
}

}  // namespace muster::aids

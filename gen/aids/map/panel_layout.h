// Panels in the strips around a board's hexes.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/length.h"

namespace muster::aids {

struct PanelNeeds {
  std::function<Length(Length width, double scale)> height_at;
  Length least_width;        // at a scale of 1
  bool prefers_row = false;  // along the top or the bottom
  double appetite = 0;       // for spare room
};

struct PanelLayout {
  std::vector<Rect> boxes;
  double scale = 1;  // of their text
};

// Those that are wide enough to hold anything.
std::vector<Rect> strips_around(const Rect& taken, const Rect& sheet, Length gap);
// In order, each in the first strip that has room, at the largest scale at which all fit.
std::optional<PanelLayout> lay_out_panels(const std::vector<PanelNeeds>& panels,
                                          const std::vector<Rect>& strips, Length gap);

}  // namespace muster::aids

// The sheet on which a virtual tabletop keeps whatever does not start on a map.
#pragma once

#include "aids/composer.h"
#include "page/table.h"

namespace muster::aids {

// A titled box, with a space for each of some pieces.
struct TrayBox {
  struct Space {
    Size size;
    page::TablePlace* place = nullptr;  // is told where the space is
    std::string label;                  // shows when it is empty
  };

  std::string title;
  std::vector<Space> spaces;
};

struct Tray {
  doc::Drawing drawing;
  std::vector<page::Board::Zone> zones;
};

// `board` is the number that it will have among the table's boards.
Tray arrange_tray(const Composer& composer, const std::vector<TrayBox>& boxes, size_t board);

}  // namespace muster::aids

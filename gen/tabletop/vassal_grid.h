// A board's cells and boxes, as VASSAL names them and snaps to them.
#pragma once

#include "page/table.h"
#include "tabletop/vassal_xml.h"

namespace muster::tabletop {

struct Pixel {
  long x = 0, y = 0;

  auto operator<=>(const Pixel&) const = default;
};

class VassalGrid {
 public:
  VassalGrid(const page::Board& board, int dpi) : board_(board), dpi_(dpi) {}

  void add_to(pugi::xml_node board) const;
  // In a cell, it is just where VASSAL would drop a piece, so that others stack with it.
  Pixel pixel_of(const page::TablePlace& place) const;

 private:
  double pixels(Length length) const { return length.in() * dpi_; }
  Pixel nearest(Point point) const;
  std::string path_of(const std::vector<Point>& corners) const;
  std::string path_of(const Rect& box) const;
  void add_hexes(pugi::xml_node zones) const;
  void add_squares(pugi::xml_node zones) const;

  const page::Board& board_;
  int dpi_;
};

}  // namespace muster::tabletop

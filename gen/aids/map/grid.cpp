// The lines and numbers of squares and hexes.
#include <algorithm>
#include <cmath>

#include "aids/map/canvas.h"

namespace muster::aids {
namespace {

constexpr doc::Colour grid_colour = page::rgb(0xD3CAB2);

// Every so many of those that show.
std::vector<game::Cell> lattice_of_cells(const Canvas& canvas, int stride) {
  const game::Grid& grid = canvas.sketch.map.grid;
  const auto [first, last] = canvas.cells_in_view(1);
  std::vector<game::Cell> cells;
  for (int column = std::max(first.column, 0) / stride * stride;
       column <= std::min(last.column, grid.columns - 1); column += stride) {
    for (int row = std::max(first.row, 0) / stride * stride; row <= std::min(last.row, grid.rows - 1);
         row += stride)
      cells.push_back({column, row});
  }
  return cells;
}

void draw_hexes(Canvas& canvas) {
  const game::Grid& grid = canvas.sketch.map.grid;
  doc::Path lines;
  for (const game::Cell cell : lattice_of_cells(canvas, 1)) {
    const Points corners = canvas.corners(cell);
    // Its neighbours draw its other three sides.
    const bool is_inner =
        grid.holds({cell.column - 1, cell.row - 1}) && grid.holds({cell.column + 1, cell.row + 1});
    lines.append(is_inner ? doc::Path::polyline(std::span(corners).first(4)) : doc::Path::polygon(corners));
  }
  canvas.stroke(std::move(lines), {page::mix(grid_colour, page::black, canvas.sketch.picture ? 0.6 : 0.3),
                                   std::max(canvas.fine(0.5), 0.25_pt)});
}

}  // namespace

void number_cells(Canvas& canvas) {
  const game::Surface& map = canvas.sketch.map;
  const Length across = canvas.cell_size(), size = std::clamp(across * 0.12, theme::smallest_text, 14_pt);
  // Where cells are too small for every number, a lattice of them is numbered.
  const int stride = across >= 20_pt ? 1 : static_cast<int>(std::min(std::ceil(40_pt / across), 1e6));
  // As high in the cell as they can go, with those of the top row still clear of the frame.
  const Length highest = map.grid.kind == game::Grid::Kind::pointy_hexes
                             ? across * 0.36
                             : std::min(across * (canvas.has_hexes() ? 0.37 : 0.32),
                                        across / 2 - 8.5_pt + (map.grid.is_field ? 3_pt : 0_pt));
  std::set<game::Cell> filled;
  for (const Sketch::Feature& feature : canvas.sketch.features) {
    if (!canvas.has_hexes() || game::is_area(feature.motif))
      filled.insert(feature.cells.begin(), feature.cells.end());
  }
  for (const game::Cell cell : lattice_of_cells(canvas, stride)) {
    const Point at = canvas.place(map.centre_of(cell)) - Point{0_pt, stride > 1 ? 0_pt : highest};
    doc::Lettering number{map.reference_of(cell), {at}, "label", size, canvas.sketch.colours.muted};
    if (filled.contains(cell) && canvas.has_hexes()) number.colour = canvas.ink();
    if ((filled.contains(cell) && !canvas.has_hexes()) || canvas.sketch.picture ||
        (canvas.has_hexes() && canvas.is_taken(at, size * 0.9)))
      number.halo = page::white;
    canvas.numbers.push_back({std::move(number), {}, true});
  }
}

double first_row_height(const Sketch& sketch) {
  const game::Surface& map = sketch.map;
  const auto names_cell = [&](const game::Feature& feature) {
    return !feature.cells.empty() || !feature.hexsides.empty() || map.cell_named(feature.place.id);
  };
  if (map.grid.references || std::ranges::any_of(sketch.features, names_cell)) return map.grid.size;
  return map.height - map.grid.size * (map.grid.rows - 1);
}

void draw_grid(Canvas& canvas) {
  const game::Grid& grid = canvas.sketch.map.grid;
  if (grid.kind == game::Grid::Kind::none) return;
  if (grid.has_hexes()) return draw_hexes(canvas);
  const Length side = canvas.cell_size();
  const Rect frame = canvas.frame();
  doc::Path lines;
  const Point corner =
      canvas.place(game::MapPoint{0, canvas.sketch.map.height + grid.size - first_row_height(canvas.sketch)});
  for (int column = 1; column < grid.columns; ++column)
    lines.move_to({corner.x + side * column, 0_pt}).line_to({corner.x + side * column, frame.height});
  for (int row = 1; row < grid.rows; ++row)
    lines.move_to({0_pt, corner.y + side * row}).line_to({frame.width, corner.y + side * row});
  canvas.stroke(std::move(lines),
                canvas.pen(page::mix(grid_colour, page::black, canvas.sketch.picture ? 0.6 : 0), 0.4));
}

}  // namespace muster::aids

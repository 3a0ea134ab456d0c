#include "tabletop/vassal_grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/strings.h"

namespace muster::tabletop {
namespace {

const std::string grid_package = "module.map.boardPicker.board.";

// VASSAL knows only flat hexes. For pointy ones it swaps x and y, and so does all that follows.
Point upright(Point point, const page::BoardGrid& grid) {
  return grid.cell == PieceShape::pointy_hex ? Point{point.y, point.x} : point;
}

Length column_pitch(const page::BoardGrid& grid) { return grid.size * (std::numbers::sqrt3 / 2); }

// Clockwise around the outermost hexsides, so that nothing beyond them has a number.
std::vector<Point> outline_of_hexes(const page::BoardGrid& grid) {
  const bool is_pointy = grid.cell == PieceShape::pointy_hex;
  const int columns = is_pointy ? grid.rows : grid.columns, rows = is_pointy ? grid.columns : grid.rows;
  const Length radius = grid.size / std::numbers::sqrt3;
  std::vector<Point> corners;
  const auto add = [&](int column, int row, double across, double down) {
    const Point offset{column_pitch(grid) * column + radius * across,
                       grid.size * (row + 0.5 * (column % 2) + down)};
    corners.push_back(grid.first + upright(offset, grid));
  };
  for (int column = 0; column < columns; ++column) add(column, 0, -0.5, -0.5), add(column, 0, 0.5, -0.5);
  for (int row = 0; row < rows; ++row) add(columns - 1, row, 1, 0), add(columns - 1, row, 0.5, 0.5);
  for (int column = columns - 1; column >= 0; --column)
    add(column, rows - 1, 0.5, 0.5), add(column, rows - 1, -0.5, 0.5);
  for (int row = rows - 1; row >= 0; --row) add(0, row, -1, 0), add(0, row, -0.5, -0.5);
  return corners;
}

pugi::xml_node add_zone(pugi::xml_node zones, const std::string& name, const std::string& path,
                        const std::string& format) {
  return add_component(
      zones, grid_package + "mapgrid.Zone",
      {{"name", name}, {"path", path}, {"locationFormat", format}, {"useParentGrid", "false"}});
}

// The board's picture has the lines and the numbers, so VASSAL draws neither.
pugi::xml_node add_grid(pugi::xml_node zone, const std::string& type, double dx, double dy, Pixel origin) {
  return add_component(zone, grid_package + type,
                       {{"dy", fmt::format("{:.6f}", dy)},
                        {"dx", fmt::format("{:.6f}", dx)},
                        {"x0", origin.x},
                        {"y0", origin.y},
                        {"snapTo", "true"},
                        {"edgesLegal", "false"},
                        {"cornersLegal", "false"},
                        {"visible", "false"}});
}

}  // namespace

Pixel VassalGrid::nearest(Point point) const {
  return {std::lround(pixels(point.x)), std::lround(pixels(point.y))};
}

std::string VassalGrid::path_of(const std::vector<Point>& corners) const {
  std::vector<std::string> pairs;
  for (const Point corner : corners)
    pairs.push_back(fmt::format("{},{}", nearest(corner).x, nearest(corner).y));
  return join(pairs, ";");
}

std::string VassalGrid::path_of(const Rect& box) const {
  return path_of(std::vector<Point>{
      box.origin(), {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}});
}

void VassalGrid::add_hexes(pugi::xml_node zones) const {
  const page::BoardGrid& grid = *board_.grid;
  const bool is_pointy = grid.cell == PieceShape::pointy_hex;
  pugi::xml_node hexes =
      add_grid(add_zone(zones, harmless(board_.title), path_of(outline_of_hexes(grid)), "$gridLocation$"),
               "HexGrid", pixels(column_pitch(grid)), pixels(grid.size), nearest(upright(grid.first, grid)));
  hexes.append_attribute("sideways") = is_pointy;
  add_component(hexes, grid_package + "mapgrid.HexGridNumbering",
                {{"first", is_pointy ? "V" : "H"},
                 {"sep", ""},
                 {"hType", "N"},
                 {"vType", "N"},
                 {"hLeading", grid.digits - 1},
                 {"vLeading", grid.digits - 1},
                 {"hOff", 1},
                 {"vOff", 1},
                 {"stagger", "false"},
                 {"locationFormat", "$gridLocation$"},
                 {"visible", "false"}});
}

// After Z and AA, VASSAL goes on to BB. So each run of the alphabet is a zone that adds the letters before
// it.
void VassalGrid::add_squares(pugi::xml_node zones) const {
  constexpr int alphabet = 26;
  const page::BoardGrid& grid = *board_.grid;
  for (int first = 0; first < grid.columns; first += alphabet) {
    std::string prefix = column_letters(first);
    prefix.pop_back();
    const Rect box{grid.first.x + grid.size * (first - 0.5), grid.first.y - grid.size / 2,
                   grid.size * std::min(alphabet, grid.columns - first), grid.size * grid.rows};
    const std::string name = harmless(board_.title + " " + prefix);
    pugi::xml_node squares =
        add_grid(add_zone(zones, name, path_of(box), prefix + "$gridLocation$"), "SquareGrid",
                 pixels(grid.size), pixels(grid.size), nearest(grid.first));
    add_component(squares, grid_package + "mapgrid.SquareGridNumbering",
                  {{"first", "H"},
                   {"sep", ""},
                   {"hType", "A"},
                   {"vType", "N"},
                   {"hLeading", 0L},
                   {"vLeading", 0L},
                   {"hOff", -first},
                   {"vOff", 1},
                   {"locationFormat", "$gridLocation$"},
                   {"visible", "false"}});
  }
}

void VassalGrid::add_to(pugi::xml_node board) const {
  const pugi::xml_node zones = add_component(board, grid_package + "ZonedGrid");
  for (const page::Board::Zone& zone : board_.zones)
    add_zone(zones, harmless(zone.name), path_of(zone.box), "$name$");
  if (board_.grid) board_.grid->cell == PieceShape::square ? add_squares(zones) : add_hexes(zones);
  // The first zone that holds a place names it, so this one has whatever is left.
  const Rect whole{{}, {}, board_.size.width, board_.size.height};
  add_zone(zones, "(" + harmless(board_.title) + ")", path_of(whole), harmless(board_.title));
}

Pixel VassalGrid::pixel_of(const page::TablePlace& place) const {
  if (!place.is_in_cell || !board_.grid) return nearest(place.at);
  const page::BoardGrid& grid = *board_.grid;
  const Point offset = upright(place.at - grid.first, grid);
  const Pixel origin = nearest(upright(grid.first, grid));
  // The pitches are rounded as the module gives them.
  const auto as_written = [&](Length pitch) { return std::round(pixels(pitch) * 1e6) / 1e6; };
  const double size = as_written(grid.size);
  if (grid.cell == PieceShape::square) {
    return {origin.x + std::lround(std::round(offset.x / grid.size) * size),
            origin.y + std::lround(std::round(offset.y / grid.size) * size)};
  }
  const double column = std::round(offset.x / column_pitch(grid)), is_low = std::fmod(column, 2);
  const double row = std::round(offset.y / grid.size - is_low / 2);
  const auto x = static_cast<long>(as_written(column_pitch(grid)) * column + static_cast<double>(origin.x));
  const auto y =
      static_cast<long>(size * row + is_low * std::floor(size / 2) + static_cast<double>(origin.y));
  return grid.cell == PieceShape::pointy_hex ? Pixel{y, x} : Pixel{x, y};
}

}  // namespace muster::tabletop

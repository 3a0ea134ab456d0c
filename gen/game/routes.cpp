#include "game/routes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numbers>
#include <tuple>

namespace muster::game {
namespace {

// A centre or a corner. Whole numbers make ties fall the same way on every machine.
struct Node {
  int64_t x = 0, y = 0;

  bool operator==(const Node&) const = default;
  Node operator+(Node other) const { return {x + other.x, y + other.y}; }
  Node operator-(Node other) const { return {x - other.x, y - other.y}; }
};

// Pointy hexes are flat ones with the axes changed over. A flat hex is 4 wide and 2 high, and a square 2
// by 2.
class Lattice {
 public:
  explicit Lattice(const Grid& grid) : grid_(grid), is_turned_(grid.kind == Grid::Kind::pointy_hexes) {}

  Node centre_of(Cell cell) const {
    if (!grid_.has_hexes()) return {2 * cell.column + 1, 2 * cell.row + 1};
    const int line = is_turned_ ? cell.row : cell.column, along = is_turned_ ? cell.column : cell.row;
    return {2 + 3 * line, 1 + 2 * along + (line & 1)};
  }

  std::optional<Cell> cell_centred_at(Node node) const {
    const auto line = static_cast<int>(grid_.has_hexes() ? (node.x - 2) / 3 : (node.x - 1) / 2);
    const auto along = static_cast<int>((node.y - 1 - (grid_.has_hexes() ? line & 1 : 0)) / 2);
    const Cell cell = is_turned_ ? Cell{along, line} : Cell{line, along};
    return centre_of(cell) == node ? std::optional(cell) : std::nullopt;
  }

  // From a centre to its corners. For hexes, these also lead from corner to corner.
  std::vector<Node> spokes() const {
    if (!grid_.has_hexes()) return {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    return {{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}};
  }

  std::vector<Node> corners_next_to(Node corner) const {
    std::vector<Node> corners;
    for (const Node step :
         grid_.has_hexes() ? spokes() : std::vector<Node>{{2, 0}, {0, 2}, {-2, 0}, {0, -2}}) {
      if (!cell_centred_at(corner + step)) corners.push_back(corner + step);
    }
    return corners;
  }

  std::array<Node, 2> ends_of(const Hexside& side) const {
    const std::vector<Node> ends = around_both(centre_of(side.one), centre_of(side.other));
    return {ends.at(0), ends.at(1)};
  }

  Hexside side_between(Node one, Node other) const {
    std::vector<Cell> cells;
    for (const Node node : around_both(one, other)) {
      if (const auto cell = cell_centred_at(node)) cells.push_back(*cell);
    }
    return Hexside::between(cells.at(0), cells.at(1));
  }

  // How many of the lines that join the centres lie between them. A step along an edge crosses one.
  int64_t distance(Node a, Node b) const {
    if (!grid_.has_hexes()) return std::abs(a.x - b.x) + std::abs(a.y - b.y);
    const auto apart = [](int64_t one, int64_t other, int64_t period) {
      const auto band = [&](int64_t value) { return (value - (value < 0 ? period - 1 : 0)) / period; };
      return std::abs(band(one) - band(other));
    };
    return apart(a.x - 2, b.x - 2, 3) + apart(a.x + 3 * a.y - 5, b.x + 3 * b.y - 5, 6) +
           apart(a.x - 3 * a.y + 1, b.x - 3 * b.y + 1, 6);
  }

  // Of the choices, one that is nearer the goal, on the grid, and nearest the straight line.
  Node best_step(const std::vector<Node>& choices, Node start, Node goal,
                 const std::function<bool(Node)>& is_on_grid) const {
    return std::ranges::min(choices, {}, [&](Node next) {
      const Node way = goal - start, gone = next - start;
      return std::tuple(distance(next, goal), !is_on_grid(next), std::abs(way.x * gone.y - way.y * gone.x),
                        next.y, next.x);
    });
  }

  MapPoint place_of(Node node, const Surface& surface) const {
    const double across = static_cast<double>(node.x) * grid_.size /
                          (grid_.has_hexes() ? 2 * std::numbers::sqrt3 : 2),
                 along = static_cast<double>(node.y) * grid_.size / 2;
    return {grid_.left + (is_turned_ ? along : across),
            surface.height - grid_.top - (is_turned_ ? across : along)};
  }

 private:
  std::vector<Node> around_both(Node one, Node other) const {
    const std::vector<Node> steps = spokes();
    std::vector<Node> shared;
    for (const Node step : steps) {
      if (std::ranges::count(steps, one + step - other) > 0) shared.push_back(one + step);
    }
    return shared;
  }

  const Grid& grid_;
  bool is_turned_;
};

// Each hexside's ends, in the direction that makes the whole route shortest.
std::vector<std::array<Node, 2>> directed(const Lattice& lattice, const std::vector<Hexside>& given) {
  std::vector<std::array<Node, 2>> ends;
  for (const Hexside& side : given) ends.push_back(lattice.ends_of(side));
  // The length of the rest, for each end by which a hexside is left.
  std::vector<std::array<int64_t, 2>> rest(ends.size());
  const auto length_by = [&](size_t next, Node from, size_t exit) {
    return lattice.distance(from, ends[next][1 - exit]) + rest[next][exit];
  };
  for (size_t i = ends.size() - 1; i-- > 0;) {
    for (size_t exit = 0; exit < 2; ++exit)
      rest[i][exit] = std::min(length_by(i + 1, ends[i][exit], 0), length_by(i + 1, ends[i][exit], 1));
  }
  if (rest[0][0] < rest[0][1]) std::swap(ends[0][0], ends[0][1]);
  for (size_t i = 1; i < ends.size(); ++i) {
    if (length_by(i, ends[i - 1][1], 0) < length_by(i, ends[i - 1][1], 1)) std::swap(ends[i][0], ends[i][1]);
  }
  return ends;
}

}  // namespace

std::vector<Cell> cells_between(const Grid& grid, Cell from, Cell to) {
  const Lattice lattice(grid);
  const auto is_on_grid = [&](Node node) { return grid.holds(*lattice.cell_centred_at(node)); };
  std::vector<Cell> cells;
  for (Cell here = from; here != to; cells.push_back(here)) {
    std::vector<Node> choices;
    for (const Cell next : grid.neighbours_of(here)) choices.push_back(lattice.centre_of(next));
    here = *lattice.cell_centred_at(
        lattice.best_step(choices, lattice.centre_of(from), lattice.centre_of(to), is_on_grid));
  }
  return cells;
}

EdgeRoute route_along(const Surface& surface, const std::vector<Hexside>& given,
                      const std::function<void()>& on_step) {
  if (given.empty()) return {};
  const Lattice lattice(surface.grid);
  const std::vector<std::array<Node, 2>> ends = directed(lattice, given);
  Node here = ends[0][0];
  EdgeRoute route{.corners = {lattice.place_of(here, surface)}};
  const auto is_on_grid = [&](Node next) {
    const Hexside side = lattice.side_between(here, next);
    return surface.grid.holds(side.one) && surface.grid.holds(side.other);
  };
  const auto step_to = [&](Node next) {
    on_step();
    route.hexsides.push_back(lattice.side_between(here, next));
    route.corners.push_back(lattice.place_of(here = next, surface));
  };
  for (const std::array<Node, 2>& side : ends) {
    for (const Node start = here; here != side[0];)
      step_to(lattice.best_step(lattice.corners_next_to(here), start, side[0], is_on_grid));
    step_to(side[1]);
  }
  return route;
}

}  // namespace muster::game

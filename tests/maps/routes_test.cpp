#include "game/routes.h"

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <random>
#include <utility>

namespace muster::game {
namespace {

Surface surface_of(Grid::Kind kind) {
  return {.width = 30, .height = 30, .grid = {kind, 1.5, 13, 11, true, true, 2, 1}};
}

constexpr std::array every_grid = {Grid::Kind::flat_hexes, Grid::Kind::pointy_hexes, Grid::Kind::squares};

double apart(MapPoint a, MapPoint b) { return std::hypot(a.x - b.x, a.y - b.y); }

Cell any_cell(const Grid& grid, std::mt19937& dice) {
  return {static_cast<int>(dice() % grid.columns), static_cast<int>(dice() % grid.rows)};
}

Hexside any_hexside(const Grid& grid, std::mt19937& dice) {
  for (;;) {
    const Cell cell = any_cell(grid, dice);
    const std::vector<Cell> neighbours = grid.neighbours_of(cell);
    const Cell other = neighbours[dice() % neighbours.size()];
    if (grid.holds(other)) return Hexside::between(cell, other);
  }
}

// By search, over cells whose centres are one cell apart.
size_t fewest_steps(const Surface& map, Cell from, Cell to) {
  std::map<Cell, size_t> steps = {{from, 0}};
  for (std::deque<Cell> waiting = {from}; !steps.contains(to); waiting.pop_front()) {
    const Cell here = waiting.front();
    for (int column = here.column - 1; column <= here.column + 1; ++column) {
      for (int row = here.row - 1; row <= here.row + 1; ++row) {
        const bool touches = apart(map.centre_of(here), map.centre_of({column, row})) < map.grid.size * 1.01;
        if (touches && steps.emplace(Cell{column, row}, steps[here] + 1).second)
          waiting.push_back({column, row});
      }
    }
  }
  return steps[to];
}

TEST(Routes, BetweenCentresAreShortestAndStayOnTheGrid) {
  std::mt19937 dice(1);
  for (const Grid::Kind kind : every_grid) {
    const Surface map = surface_of(kind);
    for (int trial = 0; trial < 100; ++trial) {
      const Cell from = any_cell(map.grid, dice), to = any_cell(map.grid, dice);
      const std::vector<Cell> route = cells_between(map.grid, from, to);
      ASSERT_EQ(route.size(), fewest_steps(map, from, to));
      Cell here = from;
      for (const Cell next : route) {
        ASSERT_TRUE(map.grid.holds(next));
        ASSERT_NEAR(apart(map.centre_of(std::exchange(here, next)), map.centre_of(next)), 1.5, 1e-9);
      }
      ASSERT_EQ(here, to);
    }
  }
}

TEST(Routes, AlongEdgesAreUnbrokenAndHoldWhatWasGiven) {
  std::mt19937 dice(2);
  for (const Grid::Kind kind : every_grid) {
    const Surface map = surface_of(kind);
    for (int trial = 0; trial < 100; ++trial) {
      const std::vector<Hexside> given = {any_hexside(map.grid, dice), any_hexside(map.grid, dice),
                                          any_hexside(map.grid, dice)};
      const EdgeRoute route = route_along(map, given, [] {});
      ASSERT_EQ(route.corners.size(), route.hexsides.size() + 1);
      for (size_t i = 0; i < route.hexsides.size(); ++i) {
        const MapPoint from = route.corners[i], to = route.corners[i + 1];
        ASSERT_NEAR(apart({(from.x + to.x) / 2, (from.y + to.y) / 2}, map.middle_of(route.hexsides[i])), 0,
                    1e-9);
      }
      ASSERT_EQ(route.hexsides.front(), given[0]);
      ASSERT_THAT(route.hexsides, testing::Contains(given[1]));
      ASSERT_EQ(route.hexsides.back(), given[2]);
    }
  }
}

TEST(Routes, DownAColumnTakeTwoHexsidesForEachRow) {
  const Surface map = surface_of(Grid::Kind::flat_hexes);
  const EdgeRoute route =
      route_along(map, {*map.hexside_named("0401/0501"), *map.hexside_named("0411/0511")}, [] {});
  EXPECT_EQ(route.hexsides.size(), 21U);
  for (const Hexside& side : route.hexsides) EXPECT_EQ(side.one.column + side.other.column, 7);
}

TEST(Cells, AreFoundFromAnyPointWithinThem) {
  std::mt19937 dice(3);
  for (const Grid::Kind kind : every_grid) {
    const Surface map = surface_of(kind);
    for (int trial = 0; trial < 100; ++trial) {
      const Cell cell = any_cell(map.grid, dice);
      const MapPoint centre = map.centre_of(cell);
      for (const MapPoint corner : map.corners_of(cell))
        ASSERT_EQ(map.cell_at({centre.x * 0.02 + corner.x * 0.98, centre.y * 0.02 + corner.y * 0.98}), cell);
    }
  }
}

}  // namespace
}  // namespace muster::game

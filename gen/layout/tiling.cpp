#include "layout/tiling.h"

#include <algorithm>
#include <array>

namespace muster::layout {
namespace {

// A page that is at least this full is stretched to its foot.
constexpr double least_share_stretched = 0.72;
constexpr Length rounding = 0.01_pt;

// How far down the page each unit of its width is filled.
using Skyline = std::array<Length, tiling_units>;

bool place_on(Skyline& skyline, Tile& tile, Length page_height, TileOrder order) {
  bool is_placed = false;
  for (int left = 0; left + tile.width <= tiling_units; ++left) {
    const bool is_at_an_edge = left == 0 || skyline.at(left) != skyline.at(left - 1);
    const Length top = *std::max_element(skyline.begin() + left, skyline.begin() + left + tile.width);
    if (!is_at_an_edge || top + tile.height > page_height + rounding) continue;
    if (is_placed && (order == TileOrder::down_columns || top >= tile.top)) continue;
    tile.left = left;
    tile.top = top;
    is_placed = true;
  }
  if (is_placed) std::fill_n(skyline.begin() + tile.left, tile.width, tile.top + tile.height);
  return is_placed;
}

bool share_a_column(const Tile& a, const Tile& b) {
  return a.page == b.page && a.left < b.left + b.width && b.left < a.left + a.width;
}

bool share_a_row(const Tile& a, const Tile& b) {
  return a.page == b.page && a.top + rounding < b.top + b.height && b.top + rounding < a.top + a.height;
}

// The tile, and those of its own width that stand right above it.
std::vector<Tile*> stack_over(Tiling& tiles, Tile& lowest) {
  std::vector<Tile*> stack = {&lowest};
  for (size_t n = tiles.size(); n-- > 0;) {
    Tile& tile = tiles[n];
    const Tile& below = *stack.back();
    const bool touches = std::abs((tile.top + tile.height - below.top).pt()) < rounding.pt();
    if (&tile != &below && tile.page == below.page && tile.left == below.left && tile.width == below.width &&
        touches)
      stack.push_back(&tile);
  }
  return stack;
}

// The room under a tile is shared with those above it.
void grow_down(Tiling& tiles, Tile& tile, Length foot) {
  for (const Tile& other : tiles) {
    if (share_a_column(tile, other) && other.top > tile.top) foot = std::min(foot, other.top);
  }
  if (foot - tile.top - tile.height < rounding) return;
  const std::vector<Tile*> stack = stack_over(tiles, tile);
  const Length top = stack.back()->top;
  const double growth = (foot - top) / (tile.top + tile.height - top);
  for (Tile* member : stack) {
    member->top = top + (member->top - top) * growth;
    member->height = member->height * growth;
  }
}

void grow_across(const Tiling& tiles, Tile& tile) {
  int right = tiling_units;
  for (const Tile& other : tiles) {
    if (share_a_row(tile, other) && other.left > tile.left) right = std::min(right, other.left);
  }
  tile.width = right - tile.left;
}

}  // namespace

std::optional<Tiling> place_tiles(Tiling tiles, const std::vector<Length>& page_heights, TileOrder order) {
  std::vector<Skyline> skylines(page_heights.size());
  for (Tile& tile : tiles) {
    for (tile.page = 0; !place_on(skylines[tile.page], tile, page_heights[tile.page], order);) {
      if (++tile.page == skylines.size()) return std::nullopt;
    }
  }
  return tiles;
}

void close_gaps(Tiling& tiles, const std::vector<Length>& page_heights) {
  std::vector<Length> feet(page_heights.size());
  for (const Tile& tile : tiles) feet[tile.page] = std::max(feet[tile.page], tile.top + tile.height);
  for (Tile& tile : tiles) grow_down(tiles, tile, feet[tile.page]);
  for (Tile& tile : tiles) grow_across(tiles, tile);
  for (Tile& tile : tiles) {
    const double fullness = feet[tile.page] / page_heights[tile.page];
    if (fullness < least_share_stretched) continue;
    tile.top = tile.top / fullness;
    tile.height = tile.height / fullness;
  }
}

}  // namespace muster::layout

// Boxes of given widths and heights on to pages, with no gaps left between them: geometry alone.
#pragma once

#include <optional>
#include <vector>

#include "base/length.h"

namespace muster::layout {

// Widths are counted in twelfths of the page's.
inline constexpr int tiling_units = 12;

struct Tile {
  int width = tiling_units;
  Length height;  // with the gap beneath it
  size_t page = 0;
  int left = 0;
  Length top;
};
using Tiling = std::vector<Tile>;

enum class TileOrder { down_columns, along_rows };

// Places each in turn. Nothing if they do not all fit.
std::optional<Tiling> place_tiles(Tiling tiles, const std::vector<Length>& page_heights, TileOrder order);
// Grows the tiles of each page until they meet. They reach its foot, unless they would then be mostly empty.
void close_gaps(Tiling& tiles, const std::vector<Length>& page_heights);

}  // namespace muster::layout

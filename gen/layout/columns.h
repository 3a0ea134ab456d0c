// Slices into the columns of pages.
#pragma once

#include "layout/slice.h"

namespace muster::layout {

struct ColumnRoom {
  Length first_height, height;  // of the first page, and of the others
  size_t columns = 1;
  size_t most_pages = 0;  // it gives up after these
};

// The slices from `begin` to `end`, one under another.
struct ColumnFill {
  size_t begin = 0, end = 0;
  size_t column = 0;
  Length top, height;
  bool is_plate = false;  // the page is that of the first slice's plate
};

struct Pagination {
  std::vector<std::vector<ColumnFill>> pages;
  bool complete = true;          // every slice has a place
  bool broke_a_keep = false;     // some that should stay together were taller than a column
  std::vector<size_t> too_tall;  // slices that overrun even a column of their own
};

// Columns are balanced before anything that spans them, before a page break, at the end, and where they would
// be lopsided. A figure that nearly fits the rest of a column is made again to fit it.
Pagination paginate(const std::vector<Slice*>& slices, const ColumnRoom& room, Diagnostics& diagnostics);

}  // namespace muster::layout

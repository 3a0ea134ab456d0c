// How a table's width is shared among its columns.
#pragma once

#include "layout/setting.h"

namespace muster::layout {

// Without padding.
struct ColumnNeeds {
  Widths body;
  Length heading;  // to keep its heading on one line
  doc::Column column;
};

Widths total_of(const std::vector<ColumnNeeds>& columns);
// The widths add up to `room`. Long text wraps first, then headings, and short entries last.
std::vector<Length> share_width(const std::vector<ColumnNeeds>& columns, Length room);

}  // namespace muster::layout

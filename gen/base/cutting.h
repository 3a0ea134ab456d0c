#pragma once

#include "base/length.h"
#include "base/piece_shape.h"

namespace muster {

// How the sheets of a deck or of counters are arranged for cutting.
struct Cutting {
  enum class Tool { knife, die };

  Tool tool = Tool::knife;
  size_t columns = 0, rows = 0;  // of each block, or 0 for whatever suits the tool
  Length gutter = 8_mm;          // between blocks
  Length corner_radius;          // of a die
};

}  // namespace muster

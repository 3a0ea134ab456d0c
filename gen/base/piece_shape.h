#pragma once

#include <string_view>

namespace muster {

// How a counter is cut out. A `hex` has a flat top.
enum class PieceShape { square, round, hex, pointy_hex };
// As a key offers them.
inline constexpr std::string_view piece_shape_names = "square round hex/hexagon/flat-hex pointy-hex";

inline bool is_hexagon(PieceShape shape) {
  return shape == PieceShape::hex || shape == PieceShape::pointy_hex;
}

}  // namespace muster

// Opaque sRGB colours. Only pictures have transparency, because a print shop's PDF allows none.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace muster::page {

struct Colour {
  uint8_t red = 0, green = 0, blue = 0;

  bool operator==(const Colour&) const = default;
};

constexpr Colour rgb(uint32_t hex) {
  return {static_cast<uint8_t>(hex >> 16), static_cast<uint8_t>(hex >> 8), static_cast<uint8_t>(hex)};
}
inline constexpr Colour white = rgb(0xFFFFFF);
inline constexpr Colour black = rgb(0x000000);

// "#8c2a24", "#fff", or a plain word such as "red" or "khaki".
std::optional<Colour> parse_colour(std::string_view text);
// `from` at a share of 0, `to` at 1.
Colour mix(Colour from, Colour to, double share);
// How light it prints in grey, from 0 to 1.
double lightness(Colour colour);
// White on a dark ground, otherwise `ink`.
Colour legible_on(Colour ground, Colour ink);

}  // namespace muster::page

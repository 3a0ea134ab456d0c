#include "page/colour.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/strings.h"

namespace muster::page {
namespace {

// Printer's shades rather than a screen's: each is dark enough for white lettering, or light enough for
// black.
constexpr std::pair<std::string_view, uint32_t> colour_words[] = {
    {"black", 0x000000},  {"white", 0xFFFFFF}, {"grey", 0x6B6B6B},   {"gray", 0x6B6B6B},
    {"red", 0x9C2A24},    {"green", 0x2F6249}, {"blue", 0x28527F},   {"navy", 0x1D2F55},
    {"brown", 0x6E4A2B},  {"khaki", 0x7D6F3F}, {"orange", 0xB85C18}, {"yellow", 0xE9C846},
    {"purple", 0x5E3A73}, {"olive", 0x5C6230}, {"teal", 0x1F6670},   {"gold", 0xB8902F}};

}  // namespace

std::optional<Colour> parse_colour(std::string_view text) {
  std::string word = lower_case(trim(text));
  for (const auto& [name, hex] : colour_words) {
    if (word == name) return rgb(hex);
  }
  if (!word.starts_with('#')) return std::nullopt;
  if (word.size() == 4) word = {'#', word[1], word[1], word[2], word[2], word[3], word[3]};
  uint32_t hex = 0;
  const char* end = word.data() + word.size();
  if (word.size() != 7 || std::from_chars(word.data() + 1, end, hex, 16).ptr != end) return std::nullopt;
  return rgb(hex);
}

Colour mix(Colour from, Colour to, double share) {
  share = share > 0 ? std::min(share, 1.0) : 0;
  const auto between = [&](uint8_t a, uint8_t b) {
    return static_cast<uint8_t>(std::lround(a + (b - a) * share));
  };
  return {between(from.red, to.red), between(from.green, to.green), between(from.blue, to.blue)};
}

double lightness(Colour colour) {
  return (0.299 * colour.red + 0.587 * colour.green + 0.114 * colour.blue) / 255;
}

Colour legible_on(Colour ground, Colour ink) { return lightness(ground) < 0.52 ? white : ink; }

}  // namespace muster::page

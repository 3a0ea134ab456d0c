// The kinds of value that themes and templates share. Each throws an Error at a bad one.
#pragma once

#include "input/toml.h"
#include "theme/theme.h"

namespace muster::theme {

using input::Key;
using input::Keys;
using Type = Key::Type;

extern const Keys style_keys;

Colour read_colour(const input::TomlValue& value);
// A colour, or the name of one of the theme's or of a field, perhaps with "on-" before it or a strength
// after: "accent 15%", "on-{stripe}".
Paint read_paint(const input::TomlValue& value, const Palette& palette);
// A plain number is in points.
void read_type_size(input::TomlTable& table, std::string_view key, Length& size);
// Changes `style` by whichever of a style's keys the table has.
void read_style(input::TomlTable& table, const Theme& theme, Style& style);

// Throws `unknown-name`, with a guess or else the choices.
[[noreturn]] void reject_name(const Span& span, std::string_view what, std::string_view name,
                              const std::vector<std::string>& known);

template <typename Map>
std::vector<std::string> names_in(const Map& map) {
  std::vector<std::string> names;
  for (const auto& entry : map) {
    if (entry.first.find('/') == std::string::npos) names.push_back(entry.first);
  }
  return names;
}

}  // namespace muster::theme

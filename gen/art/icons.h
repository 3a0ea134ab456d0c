// The built-in icons, as paths.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "page/page.h"

namespace muster::art {

inline constexpr std::string_view unit_symbol_prefix = "nato:";

// Dice:    die1 … die6 (faces), d4, d6, d8, d10, d12, d20
// Units:   those of unit_symbols.h. One that is named like a picture, as "tank" is, needs the prefix
// Markers: flag, star, skull, target, arrow, shield, swords, explosion, clock, question, exclamation, cross,
//          tick, plus, heart, eye, fire, smoke, lightning, crown, anchor, house, tent, horseshoe, bullet,
//          hourglass, card, circle, square, triangle, diamond
const std::vector<std::string>& icon_names();
// Case does not matter, and a space or hyphen may stand for the underscore.
bool is_icon(std::string_view name);
// Width over height: 1.5 for units, 1 for the rest.
double icon_aspect(std::string_view name);

// As large as fits in the middle of `box`. Lines and solids are in `ink`; what they enclose is filled with
// `ground`, if there is one. An unknown name draws nothing.
page::Items draw_icon(std::string_view name, const Rect& box, page::Colour ink,
                      std::optional<page::Colour> ground = {});

}  // namespace muster::art

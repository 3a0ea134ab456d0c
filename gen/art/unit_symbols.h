// Military symbols in the manner of NATO's APP-6, as board wargames use them, from their names in plain
// words.
#pragma once

#include <string>
#include <vector>

#include "base/hint.h"
#include "page/page.h"

namespace muster::art {

// Any arms and modifiers, in any order: "mechanised infantry", "Abn Arty", "anti-tank".
bool is_unit_symbol(std::string_view name);
// The usual name of each arm and modifier.
std::vector<std::string> unit_symbol_names();
// Empty unless the name is nearly that of a symbol.
Hint guess_unit_symbol(std::string_view name);
// As draw_icon() does. It is half as wide again as it is high.
page::Items draw_unit_symbol(std::string_view name, const Rect& box, page::Colour ink,
                             std::optional<page::Colour> ground = {});

// A word such as "division", or its marks: "XX". "+" or "-" may follow.
bool is_echelon(std::string_view name);
Hint echelon_hint(std::string_view name);
// As tall as the box, if there is room, and in its middle.
page::Items draw_echelon(std::string_view name, const Rect& box, page::Colour ink);

}  // namespace muster::art

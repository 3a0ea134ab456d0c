// Icons by name: the kit's own, then the built-in ones, then those of the game-icons.net set.
#pragma once

#include "layout/setting.h"

namespace muster::layout {

// Width over height.
double icon_aspect(const std::string& name, const Setting& setting);
// Reports a name that is not an icon's.
page::Items set_icon(const doc::Icon& icon, const Setting& setting);

}  // namespace muster::layout

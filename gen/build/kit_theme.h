#pragma once

#include "build/request.h"
#include "theme/theme.h"

namespace muster::build {

struct Look {
  theme::Theme theme;
  Size paper;
};

// The theme and paper that the request names, or else the kit, with the kit's own layouts and fonts.
Look load_look(const Request& request, const game::Kit& kit, input::Folder& folder, Diagnostics& diagnostics);

}  // namespace muster::build

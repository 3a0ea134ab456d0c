// Print shops' requirements, from layouts/shops/.
#pragma once

#include "page/shop.h"
#include "theme/theme.h"

namespace muster::theme {

extern const input::Keys shop_keys;

// The kit's shop of that name, or else Muster's own. Spaces, hyphens and case do not matter. Nothing if there
// is none, which is reported at `name`.
std::optional<page::Shop> load_shop(const SourceText& name, const host::Files& built_in, const KitFiles& kit,
                                    Diagnostics& diagnostics);
std::vector<page::Shop> built_in_shops(const host::Files& built_in);

}  // namespace muster::theme

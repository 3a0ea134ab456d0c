// Short aids on one sheet.
#pragma once

#include "page/page.h"

namespace muster::impose {

using Volumes = std::vector<std::shared_ptr<const page::Volume>>;

// Those that leave room stand one under another, each over its own footer, where the first of them was. What
// is read never shares a sheet with what is cut up.
Volumes share_sheets(const Volumes& volumes);

}  // namespace muster::impose

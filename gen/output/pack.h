#pragma once

#include "output/output.h"

namespace muster::output {

// Whether, in a pack, the part would otherwise start on the back of a sheet that it needs to itself.
inline bool needs_blank_before(const page::Volume& part, size_t pages_so_far) {
  return part.two_sided && !part.pages.empty() && pages_so_far % 2 == 1;
}

}  // namespace muster::output

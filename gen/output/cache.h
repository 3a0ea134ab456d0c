#pragma once

#include "output/output.h"

namespace muster::output {

struct Cache::Contents {
  host::Host host;
};

// The one volume, or the parts of a pack joined into one.
std::shared_ptr<const page::Volume> whole_volume(const Pages& pages);

}  // namespace muster::output

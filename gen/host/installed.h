// What a machine may have installed besides Muster's own files.
#pragma once

#include "host/files.h"

namespace muster::host {

// Safe to share between threads. This one has nothing.
class Installed {
 public:
  virtual ~Installed() = default;
};

}  // namespace muster::host

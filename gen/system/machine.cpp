#include "system/machine.h"

namespace muster::system {

const host::Host& machine() {
  static const host::Host host{.own = own_files(),
                               .installed = installed(),
                               .svg = svg_decoder(),
                               .executor = executor(),
                               .stack = stack()};
  return host;
}

}  // namespace muster::system

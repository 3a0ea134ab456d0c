#include "system/machine.h"

namespace muster::system {

// A page cannot read the machine's fonts, so a kit carries any that it needs.
std::shared_ptr<const host::Installed> installed() { return std::make_shared<host::Installed>(); }

}  // namespace muster::system

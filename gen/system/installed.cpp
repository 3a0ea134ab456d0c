#include "system/machine.h"

namespace muster::system {

std::shared_ptr<const host::Installed> installed() { return std::make_shared<host::Installed>(); }

}  // namespace muster::system

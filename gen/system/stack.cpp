#include "system/machine.h"

namespace muster::system {

std::shared_ptr<const host::Stack> stack() { return std::make_shared<host::Stack>(); }

}  // namespace muster::system

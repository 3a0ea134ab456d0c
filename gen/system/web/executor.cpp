#include "system/machine.h"

namespace muster::system {

// Threads would need a page to be served with special headers, which a file on a disk is not.
std::shared_ptr<const host::Executor> executor() { return std::make_shared<host::Executor>(); }

}  // namespace muster::system

#include "system/disk_files.h"
#include "system/machine.h"
#include "system/share.h"

namespace muster::system {

std::shared_ptr<const host::Files> own_files() {
  return std::make_shared<DiskFiles>(share_folder(), DiskFiles::Use::installed);
}

}  // namespace muster::system

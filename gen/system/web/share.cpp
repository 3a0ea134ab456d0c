#include "system/share.h"

#include <cstdlib>

namespace muster::system {

// engine.js says where it is.
const std::filesystem::path& share_folder() {
  static const std::filesystem::path folder = std::getenv("MUSTER_SHARE");
  return folder;
}

}  // namespace muster::system

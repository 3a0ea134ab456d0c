#include "base/share.h"

#include <cstdlib>

namespace muster {

// engine.js says where it is.
const std::filesystem::path& share_folder() {
  static const std::filesystem::path folder = std::getenv("MUSTER_SHARE");
  return folder;
}

}  // namespace muster

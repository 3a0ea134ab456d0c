#include "system/browser.h"

namespace muster::system {

// The web build starts no programs.
bool open_in_browser(const std::filesystem::path& /*page*/) { return false; }

}  // namespace muster::system

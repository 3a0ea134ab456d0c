#pragma once

#include <filesystem>

namespace muster::system {

// Asks the desktop to open a web page. Gives whether it could be asked.
bool open_in_browser(const std::filesystem::path& page);

}  // namespace muster::system

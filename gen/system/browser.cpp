#include "system/browser.h"

#include <spawn.h>
#include <unistd.h>

#include <array>
#include <string>

namespace muster::system {

// It does not wait, since either program may last for as long as the browser does.
bool open_in_browser(const std::filesystem::path& page) {
  std::string path = page.native();
  for (std::string program : {"xdg-open", "sensible-browser"}) {
    const std::array<char*, 3> arguments = {program.data(), path.data(), nullptr};
    if (posix_spawnp(nullptr, program.c_str(), nullptr, nullptr, arguments.data(), environ) == 0) return true;
  }
  return false;
}

}  // namespace muster::system

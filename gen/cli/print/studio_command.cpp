#include <fmt/format.h>

#include <iostream>

#include "base/diagnostic.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "system/browser.h"
#include "system/share.h"

namespace muster::cli {
namespace {

// In an installation, in the web build, or in the web build beside a native one.
std::filesystem::path studio_file() {
  std::error_code ignored;
  for (const char* place : {"studio.html", "../../studio.html", "../../web/studio.html"}) {
    std::filesystem::path file = (system::share_folder() / place).lexically_normal();
    if (is_regular_file(file, ignored)) return file;
  }
  throw Error(Code::missing_file, {}, "this Muster was built without the studio",
              "make it with ./run studio, or install the package that ./run package makes");
}

}  // namespace

Exit run(const StudioOptions& options) {
  const std::filesystem::path file = studio_file();
  const std::string shown = printable(file.native());
  if (options.only_path)
    std::cout << shown << '\n';
  else if (system::open_in_browser(file))
    std::cout << fmt::format("Opening {} in your web browser.\n", shown);
  else
    std::cout << fmt::format("Open this file in a web browser:\n  {}\n", shown);
  return Exit::done;
}

}  // namespace muster::cli

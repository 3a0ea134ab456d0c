// In muster itself. Loading the typesetting libraries takes longer than most questions of odds do, so the
// commands that need them are handed to muster-print, which takes this process's place.
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "cli/commands.h"

namespace muster::cli {

Exit run_printing(const Command& /*command*/, const char* const* arguments) {
  std::error_code ignored;
  const auto folder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  auto program = folder / "muster-print";
  if (!exists(program, ignored)) program = folder.parent_path() / "libexec/muster-print";
  execv(program.c_str(), const_cast<char* const*>(arguments));
  const char* reason = std::strerror(errno);
  throw Error(Code::missing_file, {}, fmt::format("Muster cannot start '{}': {}", program.native(), reason),
              "it belongs beside muster, or in ../libexec; install Muster again");
}

}  // namespace muster::cli

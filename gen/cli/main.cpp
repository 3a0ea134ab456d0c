// The program that users start. Loading the typesetting libraries takes longer than most questions of odds
// do, so it links none of them, and hands every other command to muster-print, which takes this process's
// place.
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "cli/commands.h"

namespace muster::cli {
namespace {

[[noreturn]] void hand_over(char** arguments) {
  std::error_code ignored;
  const auto folder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  auto program = folder / "muster-print";
  if (!exists(program, ignored)) program = folder.parent_path() / "libexec/muster-print";
  execv(program.c_str(), arguments);
  const char* reason = std::strerror(errno);
  throw Error(Code::missing_file, {}, fmt::format("Muster cannot start '{}': {}", program.native(), reason),
              "it belongs beside muster, or in ../libexec; install Muster again");
}

Exit answer(int count, char** arguments) {
  const std::string_view name = count > 1 ? arguments[1] : "";
  if (name != "odds" && name != "solve" && name != "roll" && name != "diff") hand_over(arguments);
  return run_question(parse_arguments(count, arguments, {}));
}

}  // namespace
}  // namespace muster::cli

// NOLINTNEXTLINE(bugprone-exception-escape): only a failure to report a failure can escape.
int main(int count, char** arguments) {
  return muster::cli::exit_status_of([&] { return muster::cli::answer(count, arguments); });
}

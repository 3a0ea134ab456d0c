#include <csignal>
#include <iostream>

#include "base/overloaded.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace muster::cli {
namespace {

Exit run_command(int count, const char* const* arguments) {
  try {
    const Command command = parse_arguments(count, arguments);
    const Exit status =
        std::visit(Overloaded{[](Exit early) { return early; },
                              [&](const BuildOptions&) { return run_printing(command, arguments); },
                              [&](const CheckOptions&) { return run_printing(command, arguments); },
                              [](const auto& options) { return run(options); }},
                   command);
    if (std::cout.flush() && std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    report({Code::output, {}, "the results could not be written", "check that the disk is not full"});
  } catch (const Error& error) {
    report(error.diagnostic);
  } catch (const std::bad_alloc&) {
    report(
        {Code::limit, {}, "the computer ran out of memory", "close other programs, or ask for less at once"});
  } catch (const std::exception& error) {
    report({Code::output, {}, error.what(), "this is a fault in Muster; please report it, with the kit"});
  }
  return Exit::failed;
}

}  // namespace
}  // namespace muster::cli

// NOLINTNEXTLINE(bugprone-exception-escape): only a failure to report a failure can escape.
int main(int count, char** arguments) {
  // A file that outgrows a quota must be an error that leaves the output whole, not the end of the program.
  std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(muster::cli::run_command(count, arguments));
}

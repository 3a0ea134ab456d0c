// The whole command line.
#include "cli/commands.h"

// NOLINTNEXTLINE(bugprone-exception-escape): only a failure to report a failure can escape.
int main(int count, char** arguments) {
  return muster::cli::exit_status_of([&] { return muster::cli::run_command_line(count, arguments); });
}

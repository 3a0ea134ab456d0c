#include "cli/commands.h"

#include <csignal>
#include <iostream>

#include "cli/terminal.h"

namespace muster::cli {

Exit run_question(const Command& command) {
  if (const auto* odds = std::get_if<OddsOptions>(&command)) return run(*odds);
  if (const auto* solve = std::get_if<SolveOptions>(&command)) return run(*solve);
  if (const auto* roll = std::get_if<RollOptions>(&command)) return run(*roll);
  if (const auto* diff = std::get_if<DiffOptions>(&command)) return run(*diff);
  return std::get<Exit>(command);
}

int exit_status_of(const std::function<Exit()>& program) {
  // A file that outgrows a quota must be an error that leaves the output whole, not the end of the program.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const Exit status = program();
    if (std::cout.flush() && std::fflush(stdout) == 0 && std::ferror(stdout) == 0)
      return static_cast<int>(status);
    report({Code::output, {}, "the results could not be written", "check that the disk is not full"});
  } catch (const Error& error) {
    report(error.diagnostic);
  } catch (const std::bad_alloc&) {
    report(
        {Code::limit, {}, "the computer ran out of memory", "close other programs, or ask for less at once"});
  } catch (const std::exception& error) {
    report({Code::output, {}, error.what(), "this is a fault in Muster; please report it, with the kit"});
  }
  return static_cast<int>(Exit::failed);
}

}  // namespace muster::cli

// Results go to standard output and everything else to standard error. exit_status_of() reports what they
// throw.
#pragma once

#include "cli/options.h"

namespace muster::cli {

Exit run(const BuildOptions& options);
Exit run(const CheckOptions& options);
Exit run(const OddsOptions& options);
Exit run(const SolveOptions& options);
Exit run(const RollOptions& options);
Exit run(const DiffOptions& options);
Exit run(const NewOptions& options);
Exit run(const StudioOptions& options);

// `odds`, `solve`, `roll` or `diff`, or an Exit.
Exit run_question(const Command& command);
Exit run_command_line(int count, const char* const* arguments);
// For main().
int exit_status_of(const std::function<Exit()>& program);

}  // namespace muster::cli

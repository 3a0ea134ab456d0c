// Results go to standard output and everything else to standard error. main() reports any Error they throw.
#pragma once

#include "cli/options.h"

namespace muster::cli {

Exit run(const BuildOptions& options);
Exit run(const CheckOptions& options);
Exit run(const OddsOptions& options);
Exit run(const RollOptions& options);
Exit run(const DiffOptions& options);
Exit run(const NewOptions& options);

// A command that lays out pages: build, watch or check. `arguments` are main()'s.
Exit run_printing(const Command& command, const char* const* arguments);

}  // namespace muster::cli

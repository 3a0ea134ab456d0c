// In muster-print, which links the typesetting libraries.
#include "cli/commands.h"

namespace muster::cli {

Exit run_printing(const Command& command, const char* const* /*arguments*/) {
  const auto* build = std::get_if<BuildOptions>(&command);
  return build != nullptr ? run(*build) : run(std::get<CheckOptions>(command));
}

}  // namespace muster::cli

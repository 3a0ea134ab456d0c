#include "cli/commands.h"

namespace muster::cli {

Exit run_command_line(int count, const char* const* arguments) {
  Choices choices{.kinds = engine::aid_kinds()};
  for (const engine::Format& format : engine::all_formats()) choices.formats.emplace_back(format.name);
  const Command command = parse_arguments(count, arguments, choices);
  if (const auto* build = std::get_if<BuildOptions>(&command)) return run(*build);
  if (const auto* check = std::get_if<CheckOptions>(&command)) return run(*check);
  if (const auto* fresh = std::get_if<NewOptions>(&command)) return run(*fresh);
  return run_question(command);
}

}  // namespace muster::cli

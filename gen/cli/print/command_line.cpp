#include "cli/commands.h"
#include "system/machine.h"
#include "theme/shop.h"

namespace muster::cli {

Exit run_command_line(int count, const char* const* arguments) {
  Choices choices{.kinds = engine::aid_kinds()};
  for (const engine::Format& format : engine::all_formats()) choices.formats.emplace_back(format.name);
  for (const page::Shop& shop : theme::built_in_shops(*system::own_files()))
    choices.shops.push_back(shop.name);
  const Command command = parse_arguments(count, arguments, choices);
  if (const auto* build = std::get_if<BuildOptions>(&command)) return run(*build);
  if (const auto* check = std::get_if<CheckOptions>(&command)) return run(*check);
  if (const auto* fresh = std::get_if<NewOptions>(&command)) return run(*fresh);
  if (const auto* studio = std::get_if<StudioOptions>(&command)) return run(*studio);
  return run_question(command);
}

}  // namespace muster::cli

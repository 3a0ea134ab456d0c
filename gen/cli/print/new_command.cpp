#include <fmt/format.h>

#include <iostream>

#include "base/diagnostic.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "engine/json.h"
#include "system/machine.h"
#include "system/write_file.h"

namespace muster::cli {

Exit run(const NewOptions& options) {
  const std::filesystem::path& folder = options.folder;
  std::error_code ignored;
  if (exists(folder, ignored) && !(is_directory(folder, ignored) && is_empty(folder, ignored))) {
    throw Error(Code::output, {}, fmt::format("'{}' is already in use", folder.native()),
                "name a new or empty folder");
  }
  input::Folder own(system::own_files());
  system::make_folders(folder);
  for (const std::string& name : own.list("starter", {".toml"}))
    system::write_new_file(folder / name, own.read_bytes("starter/" + name, {}).view);
  system::write_new_file(folder / "kit.schema.json", engine::schema_json(game::kit_file_keys()));
  std::cout << fmt::format(
      "Started a kit in {0}. Read its kit.toml first, and print it with:\n  muster build {0}\n",
      printable(folder.native()));
  return Exit::done;
}

}  // namespace muster::cli

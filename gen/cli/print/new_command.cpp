#include <fmt/format.h>

#include <iostream>
#include <map>

#include "base/diagnostic.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "engine/json.h"
#include "game/assumed_kit.h"
#include "system/disk_files.h"
#include "system/machine.h"
#include "system/write_file.h"

namespace muster::cli {
namespace {

using NewFiles = std::map<std::string, std::string>;

NewFiles starter_files(const std::string& start) {
  const std::string folder = start.empty() || start == "skirmish" ? "starter" : "starter/" + start;
  NewFiles files;
  input::Folder own(system::own_files());
  for (const std::string& name : own.list(folder, {".toml", ".csv"}))
    files[name] = own.read_bytes(fmt::format("{}/{}", folder, name), {}).view;
  return files;
}

NewFiles files_around(const std::filesystem::path& file) {
  const std::string name = file.filename();
  if (!game::can_stand_alone(name)) {
    throw Error(Code::type, {}, fmt::format("no kit can be made from '{}'", name),
                "name a spreadsheet, a roster or a Markdown file");
  }
  input::Folder folder(
      std::make_shared<system::DiskFiles>(file.has_parent_path() ? file.parent_path() : "."));
  return {{name, std::string(folder.read_bytes(name, {}).view)},
          {"kit.toml", "#:schema ./kit.schema.json\n\n" + game::assumed_kit(folder, name)}};
}

}  // namespace

Exit run(const NewOptions& options) {
  const std::filesystem::path& folder = options.folder;
  std::error_code ignored;
  if (exists(folder, ignored) && !(is_directory(folder, ignored) && is_empty(folder, ignored))) {
    throw Error(Code::output, {}, fmt::format("'{}' is already in use", folder.native()),
                "name a new or empty folder");
  }
  const NewFiles files = options.from.empty() ? starter_files(options.start) : files_around(options.from);
  system::make_folders(folder);
  for (const auto& [name, bytes] : files) system::write_new_file(folder / name, bytes);
  system::write_new_file(folder / "kit.schema.json", engine::schema_json(game::kit_file_keys()));
  std::cout << fmt::format(
      "Started a kit in {0}. Read its kit.toml first, and print it with:\n  muster build {0}\n",
      printable(folder.native()));
  return Exit::done;
}

}  // namespace muster::cli

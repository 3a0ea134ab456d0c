#include <fmt/format.h>

#include <iostream>

#include "base/diagnostic.h"
#include "base/share.h"
#include "base/utf8.h"
#include "base/write_file.h"
#include "cli/commands.h"

namespace muster::cli {

Exit run(const NewOptions& options) {
  const std::filesystem::path& folder = options.folder;
  std::error_code ignored;
  if (exists(folder, ignored) && !(is_directory(folder, ignored) && is_empty(folder, ignored))) {
    throw Error(Code::output, {}, fmt::format("'{}' is already in use", folder.native()),
                "name a new or empty folder");
  }
  input::Folder starter(share_folder() / "starter");
  make_folders(folder);
  for (const std::string& name : starter.list(""))
    write_new_file(folder / name, *starter.read_bytes(name, {}));
  std::cout << fmt::format(
      "Started a kit in {0}. Read its kit.toml first, and print it with:\n  muster build {0}\n",
      printable(folder.native()));
  return Exit::done;
}

}  // namespace muster::cli

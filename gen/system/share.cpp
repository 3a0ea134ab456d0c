#include "system/share.h"

#include "base/diagnostic.h"

namespace muster::system {
namespace {

std::filesystem::path find_share_folder() {
  std::error_code ignored;
  const auto folder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  for (const auto& root : {folder, folder.parent_path()}) {
    if (std::filesystem::is_directory(root / "share/muster", ignored)) return root / "share/muster";
  }
  throw Error(Code::missing_file, {}, "Muster cannot find its fonts and layouts",
              "they belong in share/muster, beside the program's folder; install Muster again");
}

}  // namespace

const std::filesystem::path& share_folder() {
  static const std::filesystem::path folder = find_share_folder();
  return folder;
}

}  // namespace muster::system

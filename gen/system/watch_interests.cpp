#include "system/watch_interests.h"

namespace muster::system {

namespace fs = std::filesystem;

std::map<fs::path, Interest> interests_in(const std::set<fs::path>& paths) {
  std::map<fs::path, Interest> interests;
  const auto add = [&](fs::path path) {
    while (path.has_relative_path() && interests[path.parent_path()].names.insert(path.filename()).second)
      path = path.parent_path();
  };
  for (const fs::path& given : paths) {
    std::error_code ignored;
    fs::path path = fs::absolute(given, ignored).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    add(path);
    if (fs::is_symlink(path, ignored)) add(fs::weakly_canonical(path, ignored));
    if (fs::is_directory(path, ignored)) interests[path].in_every_name = true;
  }
  return interests;
}

}  // namespace muster::system

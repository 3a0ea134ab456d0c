#include "cli/watcher.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <deque>
#include <thread>

#include "base/strings.h"

namespace muster::cli {
namespace {

bool could_belong_to_a_kit(const std::filesystem::path& path) {
  static constexpr auto extensions =
      std::to_array<std::string_view>({".toml", ".csv", ".tsv", ".md", ".markdown", ".txt", ".png", ".jpg",
                                       ".jpeg", ".svg", ".ttf", ".otf", ".ttc"});
  return std::ranges::count(extensions, lower_case(path.extension().native())) > 0;
}

}  // namespace

Watcher::Watcher(game::KitSource source, const std::filesystem::path& output)
    : source_(std::move(source)), output_(output / source_.name()), last_(look()) {}

Watcher::Stamps Watcher::look() const {
  // A one-file kit may lie in a home folder, so the search is bounded and takes the nearest files first.
  constexpr size_t most_entries = 5000;
  std::vector<std::filesystem::path> files = source_.overlays;
  std::deque<std::filesystem::path> folders = {source_.folder()};
  std::error_code ignored;
  for (size_t entries = 0; !folders.empty() && entries < most_entries; folders.pop_front()) {
    for (const std::string& name : input::Folder(folders.front()).list("")) {
      const std::filesystem::path path = folders.front() / name;
      ++entries;
      if (could_belong_to_a_kit(path)) {
        files.push_back(path);
      } else if (is_directory(symlink_status(path, ignored)) && !equivalent(path, output_, ignored)) {
        folders.push_back(path);
      }
    }
  }
  Stamps stamps;
  for (const std::filesystem::path& file : files) {
    struct stat status {};
    if (stat(file.c_str(), &status) == 0)
      stamps[file] = {status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
  }
  return stamps;
}

void Watcher::wait_for_change() {
  constexpr std::chrono::milliseconds pause(25), settling(10);
  bool changed = false;
  for (;;) {
    std::this_thread::sleep_for(changed ? settling : pause);
    Stamps now = look();
    if (now == last_ && changed) return;
    changed = now != last_;
    last_ = std::move(now);
  }
}

}  // namespace muster::cli

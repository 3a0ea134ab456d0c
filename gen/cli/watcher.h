#pragma once

#include <filesystem>
#include <map>
#include <tuple>

#include "game/load.h"

namespace muster::cli {

// Notices when a kit's files change. It compares names, sizes and times, which works on network drives and
// with editors that save by renaming, where the system's own notices do not.
class Watcher {
 public:
  Watcher(game::KitSource source, const std::filesystem::path& output);

  // Returns once something has changed since the last call, and has then been still for a moment.
  void wait_for_change();

 private:
  // Its inode, its size and the time of its last change.
  using Stamps = std::map<std::filesystem::path, std::tuple<uint64_t, int64_t, int64_t, int64_t>>;

  Stamps look() const;

  game::KitSource source_;
  std::filesystem::path output_;
  Stamps last_;
};

}  // namespace muster::cli

// Hands the folders to node/watch.js.
#include "system/watcher.h"

#include "system/watch_interests.h"
#include "system/web/imports.h"

namespace muster::system {

struct Watcher::State {};

Watcher::Watcher() = default;
Watcher::~Watcher() = default;

void Watcher::follow(const std::set<std::filesystem::path>& paths) {
  std::string pairs;
  for (const auto& [folder, interest] : interests_in(paths)) {
    for (const std::string& name : interest.in_every_name ? std::set<std::string>{""} : interest.names)
      pairs += folder.native() + '\0' + name + '\0';
  }
  muster_follow(pairs.data(), pairs.size());
}

void Watcher::wait() { muster_wait_for_change(); }

}  // namespace muster::system

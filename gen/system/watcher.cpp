#include "system/watcher.h"

#include <linux/magic.h>
#include <poll.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "system/watch_interests.h"

namespace muster::system {
namespace {

namespace fs = std::filesystem;

// In milliseconds. A file that has been closed or renamed is whole, but others may be saved along with it.
constexpr int pause_after_a_whole_file = 2, pause_while_saving = 50, pause_between_looks = 500;

// Changes that another machine makes to these raise no event here.
bool is_on_a_network(const fs::path& folder) {
  static constexpr auto remote = std::to_array<unsigned long>(
      {NFS_SUPER_MAGIC, SMB_SUPER_MAGIC, SMB2_SUPER_MAGIC, CIFS_SUPER_MAGIC, V9FS_MAGIC, FUSE_SUPER_MAGIC});
  struct statfs volume {};
  return statfs(folder.c_str(), &volume) == 0 &&
         std::ranges::count(remote, static_cast<unsigned long>(volume.f_type)) > 0;
}

}  // namespace

struct Watcher::State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { close(notices); }

  // How long to wait for more, or nothing if no event mattered.
  std::optional<int> read_events() const {
    alignas(inotify_event) std::array<char, 16384> buffer{};
    std::optional<int> pause;
    const ssize_t size = read(notices, buffer.data(), buffer.size());
    for (ssize_t at = 0; at < size;) {
      const auto* event = reinterpret_cast<const inotify_event*>(buffer.data() + at);
      at += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
      const auto watch = watches.find(event->wd);
      const bool matters = (event->mask & IN_Q_OVERFLOW) != 0 ||
                           (watch != watches.end() && event->len > 0 &&
                            (watch->second.in_every_name || watch->second.names.contains(event->name)));
      if (matters)
        pause = (event->mask & (IN_CLOSE_WRITE | IN_MOVED_TO)) != 0 ? pause_after_a_whole_file
                                                                    : pause_while_saving;
    }
    return pause;
  }

  int notices = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
  std::map<int, Interest> watches;
  bool must_poll = false;
};

Watcher::Watcher() : state_(std::make_unique<State>()) {}
Watcher::~Watcher() = default;

void Watcher::follow(const std::set<fs::path>& paths) {
  constexpr uint32_t changes = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB | IN_ONLYDIR;
  std::map<int, Interest> watches;
  state_->must_poll = false;
  for (auto& [folder, interest] : interests_in(paths)) {
    const int watch = inotify_add_watch(state_->notices, folder.c_str(), changes);
    if (watch < 0) {
      // A folder that is missing will be seen to arrive, and one that is closed to the user holds no kit.
      state_->must_poll |= errno != ENOENT && errno != ENOTDIR && errno != EACCES;
      continue;
    }
    state_->must_poll |= is_on_a_network(folder);
    watches[watch].in_every_name |= interest.in_every_name;
    watches[watch].names.merge(interest.names);
  }
  for (const auto& earlier : state_->watches) {
    if (!watches.contains(earlier.first)) inotify_rm_watch(state_->notices, earlier.first);
  }
  state_->watches = std::move(watches);
}

void Watcher::wait() {
  pollfd notices{state_->notices, POLLIN, 0};
  int pause = state_->must_poll ? pause_between_looks : -1;
  while (poll(&notices, 1, pause) > 0) pause = state_->read_events().value_or(pause);
}

}  // namespace muster::system

// Which folders a watcher must hear from, whatever it listens with.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace muster::system {

// What matters in one folder.
struct Interest {
  bool in_every_name = false;
  std::set<std::string> names;
};

// Editors save by renaming, so it is folders that are watched. Each one on the way to a path counts, since it
// may be made or replaced, and so do those on the way to where a link leads.
std::map<std::filesystem::path, Interest> interests_in(const std::set<std::filesystem::path>& paths);

}  // namespace muster::system

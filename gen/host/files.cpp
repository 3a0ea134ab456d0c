#include "host/files.h"

#include <set>

namespace muster::host {

Bytes Bytes::of(std::string contents) {
  auto owner = std::make_shared<const std::string>(std::move(contents));
  return {*owner, owner};
}

MemoryFiles::MemoryFiles(const std::map<std::string, std::string>& files) {
  for (const auto& [path, contents] : files) write(path, contents);
}

void MemoryFiles::write(const std::string& path, std::string contents) {
  const std::lock_guard lock(mutex_);
  files_[path] = Bytes::of(std::move(contents));
}

void MemoryFiles::remove(const std::string& path) {
  const std::lock_guard lock(mutex_);
  files_.erase(path);
}

FileStatus MemoryFiles::status(const std::string& path) const {
  if (const auto bytes = read(path)) return {FileStatus::Type::file, bytes->view.size()};
  return {path.empty() || !list(path).empty() ? FileStatus::Type::folder : FileStatus::Type::missing};
}

std::vector<std::string> MemoryFiles::list(const std::string& folder) const {
  const std::lock_guard lock(mutex_);
  const std::string prefix = folder.empty() ? "" : folder + "/";
  std::set<std::string> names;
  for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix);
       ++file)
    names.insert(file->first.substr(prefix.size(), file->first.find('/', prefix.size()) - prefix.size()));
  return {names.begin(), names.end()};
}

std::optional<Bytes> MemoryFiles::read(const std::string& path) const {
  const std::lock_guard lock(mutex_);
  const auto found = files_.find(path);
  return found == files_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace muster::host

#include "system/disk_files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace muster::system {

namespace fs = std::filesystem;

namespace {

// Only a link or a step up can lead out of a folder, and looking for those is quicker than resolving a path.
bool goes_straight_down(fs::path at, const fs::path& path) {
  std::error_code failed;
  return path.is_relative() && std::ranges::none_of(path, [&](const fs::path& step) {
           return step == ".." || fs::is_symlink(at /= step, failed);
         });
}

}  // namespace

DiskFiles::DiskFiles(fs::path root, Use use) : root_(root.empty() ? "." : std::move(root)), use_(use) {}

bool DiskFiles::leads_outside(const std::string& path) const {
  if (use_ == Use::installed || goes_straight_down(root_, path)) return false;
  std::error_code failed;
  const fs::path real_root = fs::weakly_canonical(root_ / ".", failed);
  const fs::path relative = fs::weakly_canonical(root_ / "." / path, failed).lexically_relative(real_root);
  return relative.empty() || *relative.begin() == "..";
}

host::FileStatus DiskFiles::status(const std::string& path) const {
  using Type = host::FileStatus::Type;
  std::error_code failed;
  const fs::path full = root_ / path;
  const fs::file_status found = fs::status(full, failed);
  if (!fs::exists(found)) return {fs::is_symlink(full, failed) ? Type::other : Type::missing};
  if (leads_outside(path)) return {Type::outside};
  if (!fs::is_regular_file(found)) return {fs::is_directory(found) ? Type::folder : Type::other};
  const size_t size = fs::file_size(full, failed);
  return {Type::file, failed ? 0 : size};
}

std::vector<std::string> DiskFiles::list(const std::string& folder) const {
  std::vector<std::string> names;
  if (leads_outside(folder)) return names;
  std::error_code failed;
  for (fs::directory_iterator entry(root_ / folder, failed), end; !failed && entry != end;
       entry.increment(failed))
    names.push_back(entry->path().filename());
  std::ranges::sort(names);
  return names;
}

std::optional<host::Bytes> DiskFiles::read(const std::string& path) const {
  if (leads_outside(path)) return std::nullopt;
  return use_ == Use::installed ? map_file(root_ / path) : read_file(root_ / path);
}

std::optional<host::Bytes> read_file(const fs::path& path) {
  std::error_code failed;
  const size_t size = fs::file_size(path, failed);
  if (failed) return std::nullopt;
  std::string bytes(size, '\0');
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) return std::nullopt;
  return host::Bytes::of(std::move(bytes));
}

std::optional<host::Bytes> map_file(const fs::path& path) {
  std::error_code failed;
  const size_t size = fs::file_size(path, failed);
  const int file = failed ? -1 : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return std::nullopt;
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (start == MAP_FAILED) return read_file(path);
  return host::Bytes{{static_cast<const char*>(start), size},
                     std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); })};
}

}  // namespace muster::system

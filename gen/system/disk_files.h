#pragma once

#include <filesystem>

#include "host/files.h"

namespace muster::system {

// A folder on the disk.
class DiskFiles : public host::Files {
 public:
  // Files that may change are copied, and links out of their folder are not followed. Installed ones are
  // mapped, since most of a font is never looked at.
  enum class Use { changing, installed };

  explicit DiskFiles(std::filesystem::path root, Use use = Use::changing);

  const std::filesystem::path& root() const { return root_; }
  host::FileStatus status(const std::string& path) const override;
  std::vector<std::string> list(const std::string& folder) const override;
  std::optional<host::Bytes> read(const std::string& path) const override;

 private:
  bool leads_outside(const std::string& path) const;

  std::filesystem::path root_;
  Use use_;
};

// Nothing unless it is a readable file.
std::optional<host::Bytes> read_file(const std::filesystem::path& path);
std::optional<host::Bytes> map_file(const std::filesystem::path& path);

}  // namespace muster::system

// A tree of files, on a disk or in memory. Paths are UTF-8, relative and normal: "art/flag.png", or "" for
// the root.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace muster::host {

// The contents of a file. They stay valid for as long as a copy of this does.
struct Bytes {
  std::string_view view;
  std::shared_ptr<const void> owner;

  static Bytes of(std::string contents);
};

struct FileStatus {
  // `outside` is a link that leads out of the tree, and `other` a device, a pipe or a broken link.
  enum class Type { missing, file, folder, outside, other };

  Type type = Type::missing;
  size_t size = 0;

  bool operator==(const FileStatus&) const = default;
};

// Safe to share between threads.
class Files {
 public:
  virtual ~Files() = default;

  virtual FileStatus status(const std::string& path) const = 0;
  // The names in a folder, sorted. None if it is not a folder of this tree.
  virtual std::vector<std::string> list(const std::string& folder) const = 0;
  // Nothing unless it is a readable file of this tree.
  virtual std::optional<Bytes> read(const std::string& path) const = 0;
};

class MemoryFiles : public Files {
 public:
  MemoryFiles() = default;
  explicit MemoryFiles(const std::map<std::string, std::string>& files);

  void write(const std::string& path, std::string contents);
  void remove(const std::string& path);

  FileStatus status(const std::string& path) const override;
  std::vector<std::string> list(const std::string& folder) const override;
  std::optional<Bytes> read(const std::string& path) const override;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, Bytes> files_;
};

}  // namespace muster::host

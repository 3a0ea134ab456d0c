#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/source.h"

namespace muster::input {

// The only way in to a kit's files. It reads nothing outside its root, and holds the size limits.
// `named_at` is the place that asks for the file, for errors. Not for sharing between threads.
class Folder {
 public:
  explicit Folder(std::filesystem::path root) : root_(std::move(root)) {}

  const std::filesystem::path& root() const { return root_; }
  bool has(const std::string& path) const;
  // The names in a subfolder ("" for the root), sorted, without hidden files and editors' leavings.
  std::vector<std::string> list(const std::string& subfolder) const;
  // The real place of an ordinary file inside the root.
  std::filesystem::path locate(const std::string& path, const Span& named_at) const;

  std::shared_ptr<const SourceFile> read_text(const std::string& path, const Span& named_at);
  // A file that is read twice is shared, and counted once.
  std::shared_ptr<const std::string> read_bytes(const std::string& path, const Span& named_at);

 private:
  std::string read(const std::string& path, const Span& named_at, size_t most_mebibytes);

  std::filesystem::path root_;
  size_t bytes_read_ = 0;
  std::map<std::string, std::shared_ptr<const std::string>> pictures_;
};

// Counts the TOML values and CSV cells of a kit, each of which takes far more memory than its text.
class ValueAllowance {
 public:
  // Throws `limit` once too many are spent.
  void spend(size_t values, const Span& place);

 private:
  size_t spent_ = 0;
};

}  // namespace muster::input

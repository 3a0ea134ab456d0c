#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "host/files.h"

namespace muster::input {

// The only way in to a kit's files. It reads nothing outside its root, holds the size limits, and records
// every answer that it gives, so use one for each reading of a kit. `named_at` is the place that asks for a
// file, for errors. Not for sharing between threads.
class Folder {
 public:
  // Text that has not changed since the `earlier` reading is not decoded again, and stays the same file.
  // `prefix` goes before the name of each.
  explicit Folder(std::shared_ptr<const host::Files> files, const Folder* earlier = nullptr,
                  std::string prefix = {});

  const host::Files& files() const { return *files_; }
  host::FileStatus::Type type_of(const std::string& path);
  bool has(const std::string& path) { return type_of(path) != host::FileStatus::Type::missing; }
  // The names in a subfolder ("" for the root) that have one of the endings, if any are given. They are
  // sorted, without hidden files and editors' leavings.
  std::vector<std::string> list(const std::string& subfolder, const std::vector<std::string>& endings = {});
  // A file that is read twice is shared, and counted once.
  std::shared_ptr<const SourceFile> read_text(const std::string& path, const Span& named_at);
  host::Bytes read_bytes(const std::string& path, const Span& named_at);
  // What `parse` makes of the file's name and bytes, which is kept for as long as they are the same. A file
  // may be parsed in only one way.
  template <typename Parsed>
  std::shared_ptr<const Parsed> read_parsed(const std::string& path, const Span& named_at,
                                            Parsed (*parse)(const std::string&, std::string_view,
                                                            const Span&)) {
    Content& content = read(path, named_at, most_packed_mebibytes);
    if (!content.parsed)
      content.parsed = std::make_shared<Parsed>(parse(shown_name(path), content.bytes->view, named_at));
    return std::static_pointer_cast<const Parsed>(content.parsed);
  }

  // What had to be guessed in decoding the files so far.
  Diagnostics doubts() const;
  // Whether any answer so far would now be different.
  bool has_changed() const;
  // Every file and folder that was asked about, whether or not it is there.
  std::set<std::string> paths() const;

 private:
  struct Content {
    std::optional<host::Bytes> bytes;  // nothing if it could not be read
    std::shared_ptr<const SourceFile> text;
    Diagnostics doubts;
    std::shared_ptr<const void> parsed;
  };
  using Listing = std::pair<std::string, std::vector<std::string>>;  // a folder and endings

  static constexpr size_t most_packed_mebibytes = 32;

  std::string shown_name(const std::string& path) const;
  const host::FileStatus& status_of(const std::string& normal);
  std::vector<std::string> names_in(const Listing& listing) const;
  void check_is_file(const std::string& path, const Span& named_at);
  Content& read(const std::string& path, const Span& named_at, size_t most_mebibytes);

  std::shared_ptr<const host::Files> files_;
  std::string prefix_;
  size_t bytes_read_ = 0;
  std::map<std::string, host::FileStatus> statuses_;
  std::map<Listing, std::vector<std::string>> listings_;
  std::map<std::string, Content> contents_, earlier_;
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

// A kit's output folder, which changes all at once or not at all. Only a build that is killed outright can
// leave it part changed, and then the next one still knows which files are its own.
#pragma once

#include <filesystem>
#include <functional>
#include <mutex>

#include "base/diagnostic.h"
#include "engine/json.h"

namespace muster::cli {

using engine::ListedFile;

// Everything here throws `output` where the disk refuses.
class OutputFolder {
 public:
  // Makes the folder, and keeps other builds out of it.
  explicit OutputFolder(std::filesystem::path root);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  // Safe on any thread. Nothing shows in the folder until commit().
  void add(engine::OutputFile file);
  // Puts the added files in place, removes the listed files that they supersede or that may hold what is now
  // secret, and gives the added ones.
  std::vector<ListedFile> commit(const std::function<bool(const ListedFile&)>& is_superseded,
                                 const engine::Exposures& exposures, Diagnostics& diagnostics);

 private:
  struct Pending {
    ListedFile file;
    std::filesystem::path staged;
    std::optional<host::Bytes> bytes;  // until they are written to `staged`
    bool is_in_place = false;          // the folder has these very bytes already
  };

  void recover();
  std::vector<ListedFile> list_pending(const engine::Exposures& exposures);
  void write_pending();
  void remove_leavings();

  std::filesystem::path root_;
  std::filesystem::path staging_;
  std::vector<std::filesystem::path> made_;  // folders that were not there before, innermost first
  int lock_ = -1;
  std::mutex mutex_;
  std::vector<Pending> pending_;
  size_t bytes_held_ = 0;
};

}  // namespace muster::cli

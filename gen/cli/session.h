// From the paths on a command line to a workspace.
#pragma once

#include "cli/options.h"
#include "cli/terminal.h"
#include "engine/workspace.h"

namespace muster::cli {

// The folder's name, or the file's stem.
std::string kit_name(const std::filesystem::path& kit);

// A workspace that shows its progress on a terminal.
class Session {
 public:
  // `host` has no kit yet. An empty path gives it none.
  Session(host::Host host, const KitOptions& kit, engine::PageSetup pages = {});

  engine::Workspace& workspace() { return workspace_; }
  // Clears the progress, and reports the findings. Returns whether they hold no error.
  bool report(const Diagnostics& findings);
  void clear_progress() { progress_.clear(); }
  void restart_progress() { progress_.restart(); }

 private:
  Progress progress_;
  engine::Workspace workspace_;
};

// For `odds`, `roll` and `diff`. With no path, the kit is the current folder, but `steps` may do without it.
std::unique_ptr<Session> open_for_question(KitOptions kit,
                                           const std::optional<std::string>& steps = std::nullopt);

// Of a command that has failed. A paper or shop that is no good is a fault of the command line.
Exit failure_for(const Diagnostics& findings);

// Names may be unknown only because a folder's kit.toml was named in place of the folder.
void report_unread_files(const std::filesystem::path& kit, const Diagnostics& diagnostics);

}  // namespace muster::cli

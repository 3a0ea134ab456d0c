// Findings and progress, on standard error.
#pragma once

#include <chrono>
#include <string_view>

#include "base/diagnostic.h"
#include "game/load.h"

namespace muster::cli {

// With the option that its hint leads up to, if any, named in the hint.
Diagnostic worded(Diagnostic finding);
void report(const Diagnostic& finding);
// In the order of their files, leaving out those less severe than `least`.
void report(const Diagnostics& diagnostics, Severity least = Severity::note);
// Names may be unknown only because a folder's kit.toml was named in place of the folder.
void report_unread_files(const game::KitSource& source, const Diagnostics& diagnostics);
// "1 error, 2 warnings", or "no faults".
std::string summary_of(const Diagnostics& diagnostics);

// One line that shows on a terminal once the work has taken a second, and is gone when it ends.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(std::string_view activity, double share);
  void clear();

 private:
  std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  bool shown_ = false;
};

}  // namespace muster::cli

// Findings and progress, on standard error.
#pragma once

#include <chrono>
#include <string_view>

#include "base/diagnostic.h"

namespace muster::cli {

// With the option that its hint leads up to, if any, named in the hint.
Diagnostic worded(Diagnostic finding);
void report(const Diagnostic& finding);
// In the order of their files.
void report(const Diagnostics& diagnostics);
// "1 error, 2 warnings", or "no faults".
std::string summary_of(const Diagnostics& diagnostics);

// One line that shows on a terminal once the work has taken a second, and is gone when it ends.
class Progress {
 public:
  Progress() { restart(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  // For work that starts now.
  void restart() { next_ = std::chrono::steady_clock::now() + std::chrono::seconds(1); }
  void show(std::string_view activity, double share);
  void clear();

 private:
  std::chrono::steady_clock::time_point next_;
  bool shown_ = false;
};

}  // namespace muster::cli

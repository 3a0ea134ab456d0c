#include "cli/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <utility>

#include "base/strings.h"

namespace muster::cli {
namespace {

bool on_terminal() {
  const char* term = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

// Ends a hint that leads up to the control.
std::string_view way_to_use(Control control) {
  switch (control) {
    case Control::max_work: return " with --max-work";
    case Control::resolution: return " with --dpi";
    case Control::house_rules: return ": write --with";
    case Control::thrown_dice: return " with `muster roll --dice`";
    case Control::new_kit: break;
  }
  return " with `muster new my-game`";
}

}  // namespace

Diagnostic worded(Diagnostic finding) {
  if (const auto remedy = std::exchange(finding.hint.remedy, std::nullopt))
    finding.hint.text +=
        fmt::format("{}{}{}", way_to_use(remedy->control), remedy->value.empty() ? "" : " ", remedy->value);
  if (std::exchange(finding.hint.offers_estimate, false))
    finding.hint.text.insert(0, "sample it with --estimate; or ");
  return finding;
}

void report(const Diagnostic& finding) {
  std::cerr << render(worded(finding), on_terminal() && std::getenv("NO_COLOR") == nullptr);
}

void report(const Diagnostics& diagnostics) {
  for (const Diagnostic& finding : diagnostics.sorted()) report(finding);
}

std::string summary_of(const Diagnostics& diagnostics) {
  std::vector<std::string> counts;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    if (diagnostics.count(severity) > 0)
      counts.push_back(counted(diagnostics.count(severity), name_of(severity)));
  }
  return counts.empty() ? "no faults" : join(counts, ", ");
}

void Progress::show(std::string_view activity, double share) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_) return;
  next_ = now + std::chrono::milliseconds(100);
  shown_ = on_terminal();
  if (shown_) std::cerr << fmt::format("\r\033[K{}… {:.0f}%", activity, share * 100) << std::flush;
}

void Progress::clear() {
  if (std::exchange(shown_, false)) std::cerr << "\r\033[K" << std::flush;
}

}  // namespace muster::cli

#include <fmt/format.h>

#include <iostream>

#include "base/strings.h"
#include "base/utf8.h"
#include "build/pipeline.h"
#include "cli/commands.h"
#include "cli/json_text.h"
#include "cli/terminal.h"

namespace muster::cli {
namespace {

// A finding with no place of its own belongs to the start of the kit.
std::string finding_json(const Diagnostic& finding, const std::string& kit) {
  const Position at = position_of(finding.span);
  return fmt::format(
      R"({{"severity": "{}", "code": "{}", "file": {}, "line": {}, "column": {}, "message": {}, "hint": {}}})",
      name_of(finding.severity), name_of(finding.code),
      json_string(finding.span ? finding.span.file->name : kit), at.line, at.column,
      json_string(finding.message), json_string(worded(finding).hint.text));
}

}  // namespace

Exit run(const CheckOptions& options) {
  Diagnostics diagnostics;
  Progress progress;
  build::Request request = options.request;
  request.progress = [&](std::string_view activity, double share) { progress.show(activity, share); };
  build::check_kit(request, diagnostics);
  progress.clear();
  if (options.json) {
    std::vector<std::string> lines;
    for (const Diagnostic& finding : diagnostics.sorted())
      lines.push_back("\n  " + finding_json(finding, request.source.path));
    std::cout << "{\"diagnostics\": [" << join(lines, ",") << (lines.empty() ? "" : "\n") << "]}\n";
  } else {
    report(diagnostics);
    report_unread_files(request.source, diagnostics);
    std::cout << printable(request.source.name()) << ": " << summary_of(diagnostics) << "\n";
  }
  return request.is_refused_by(diagnostics) ? Exit::failed : Exit::done;
}

}  // namespace muster::cli

#include <algorithm>
#include <iostream>

#include "base/utf8.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "engine/json.h"
#include "system/machine.h"

namespace muster::cli {

Exit run(const CheckOptions& options) {
  Session session(system::machine(), options.kit, options.pages);
  const Diagnostics findings = session.workspace().check(engine::format_named(options.format));
  session.clear_progress();
  if (options.json) {
    std::vector<Diagnostic> sorted = findings.sorted();
    std::ranges::transform(sorted, sorted.begin(), worded);
    std::cout << engine::findings_json(sorted, options.kit.path);
  } else {
    report(findings);
    report_unread_files(options.kit.path, findings);
    std::cout << printable(kit_name(options.kit.path)) << ": " << summary_of(findings) << "\n";
  }
  return engine::is_refused(findings, options.strict) ? failure_for(findings) : Exit::done;
}

}  // namespace muster::cli

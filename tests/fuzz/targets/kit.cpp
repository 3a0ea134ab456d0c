// A whole kit, loaded, checked and laid out. Form feeds part kit.toml from cards.csv and rules.md.
#include "base/strings.h"
#include "engine/workspace.h"
#include "fuzz/targets.h"
#include "system/machine.h"

namespace muster::fuzz {

void kit(std::string_view bytes) {
  // One workspace serves for all inputs, as it does while a kit is being typed.
  static const auto files = std::make_shared<host::MemoryFiles>();
  static engine::Workspace workspace(
      [] {
        host::Host host = system::machine();
        host.kit = files;
        return host;
      }(),
      {.max_work = 0.002});
  std::vector<std::string_view> parts = split(bytes, '\f');
  parts.resize(3);
  files->write("kit.toml", std::string(parts[0]));
  files->write("cards.csv", std::string(parts[1]));
  files->write("rules.md", std::string(parts[2]));
  const Diagnostics findings = workspace.check();
  require_printable(findings);
  for (const Diagnostic& finding : findings.all())
    require(finding.span || finding.code == Code::limit,
            ("every finding has a place: " + finding.message).c_str());
}

}  // namespace muster::fuzz

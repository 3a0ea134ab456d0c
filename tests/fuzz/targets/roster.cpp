// An army builder's roster, read and laid out.
#include "engine/workspace.h"
#include "fuzz/targets.h"
#include "system/machine.h"

namespace muster::fuzz {

void roster(std::string_view bytes) {
  static const auto files = std::make_shared<host::MemoryFiles>();
  static engine::Workspace workspace([] {
    host::Host host = system::machine();
    host.kit = files;
    return host;
  }());
  files->write("kit.toml", "rosters.list.file = 'list.ros'");
  files->write("list.ros", std::string(bytes));
  require_printable(workspace.check());
}

}  // namespace muster::fuzz

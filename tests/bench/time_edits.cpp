// time_edits KIT: keeps a workspace open as an editor would. For each line that it reads, it brings the
// public rulebook's pages up to date, and then writes how many there are.
#include <iostream>

#include "engine/workspace.h"
#include "system/disk_files.h"
#include "system/machine.h"

// NOLINTNEXTLINE(bugprone-exception-escape): the benchmark then fails, as it should.
int main(int count, char** arguments) {
  using namespace muster;
  if (count != 2) return 2;
  host::Host host = system::machine();
  host.kit = std::make_shared<system::DiskFiles>(arguments[1]);
  engine::Workspace workspace(host);
  for (std::string line; std::getline(std::cin, line);)
    std::cout << workspace.pages({"public", "rulebook"}).value.value()->pages.size() << std::endl;
}

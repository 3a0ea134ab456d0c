// Runs the real program in a folder of its own.
#pragma once

#include <fmt/format.h>
#include <sys/wait.h>

#include "base/strings.h"
#include "support/files.h"

namespace muster::test {

struct Reply {
  int status = 0;
  std::string out, err;
};

inline std::string for_shell(std::string_view word) { return "'" + replace_all(word, "'", "'\\''") + "'"; }

// `arguments` are as a shell reads them.
inline Reply ask(const Scratch& folder, const std::string& arguments) {
  const std::string command =
      fmt::format("cd {} && {} {} >out.txt 2>err.txt", for_shell(folder.root().native()),
                  for_shell(MUSTER_PROGRAM), arguments);
  const int status = std::system(command.c_str());
  return {WEXITSTATUS(status), read_file(folder / "out.txt"), read_file(folder / "err.txt")};
}

}  // namespace muster::test

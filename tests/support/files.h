// Files and errors, for any test.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "base/diagnostic.h"

namespace muster::test {

inline std::string read_file(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

// A new folder that is removed with all it holds.
class Scratch {
 public:
  Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "muster-XXXXXX";
    root_ = mkdtemp(pattern.data());
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  const std::filesystem::path& root() const { return root_; }
  std::filesystem::path operator/(const std::string& name) const { return root_ / name; }
  std::filesystem::path write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories((root_ / name).parent_path());
    std::ofstream(root_ / name, std::ios::binary) << bytes;
    return root_ / name;
  }

 private:
  std::filesystem::path root_;
};

// "syntax 3:7"
inline std::string code_and_place(const Diagnostic& finding) {
  const Position at = position_of(finding.span);
  return std::string(name_of(finding.code)) + " " + std::to_string(at.line) + ":" + std::to_string(at.column);
}

template <typename Work>
Diagnostic error_of(Work&& work) {
  Diagnostics diagnostics;
  if (!diagnostics.attempt(work)) return diagnostics.all().front();
  ADD_FAILURE() << "no error was thrown";
  return {};
}

}  // namespace muster::test

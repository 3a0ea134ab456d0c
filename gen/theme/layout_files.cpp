#include "theme/layout_files.h"

#include "base/strings.h"

namespace muster::theme {
namespace {

std::string stem_of(const std::string& name) { return lower_case(name.substr(0, name.rfind('.'))); }

}  // namespace

LayoutFiles built_in_files(const host::Files& own, const std::string& folder) {
  LayoutFiles files;
  for (const std::string& name : own.list(folder)) {
    const auto bytes = name.ends_with(".toml") ? own.read(folder + "/" + name) : std::nullopt;
    if (!bytes) continue;
    files[stem_of(name)] = std::make_shared<const SourceFile>(
        SourceFile{"muster/" + folder + "/" + name, std::string(bytes->view)});
  }
  return files;
}

LayoutFiles kit_files(const KitFiles& kit, const std::string& folder) {
  LayoutFiles files;
  for (const auto& [path, file] : kit.layouts) {
    const size_t name = path.rfind('/') + 1;
    if (lower_case(path.substr(0, name)) == folder) files[stem_of(path.substr(name))] = file;
  }
  return files;
}

}  // namespace muster::theme

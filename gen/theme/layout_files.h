// The TOML files in one folder of layouts/, Muster's or a kit's.
#pragma once

#include "theme/theme.h"

namespace muster::theme {

using LayoutFiles = std::map<std::string, std::shared_ptr<const SourceFile>>;  // by name, in lower case

// How far `extends` is followed.
inline constexpr size_t most_ancestors = 32;

LayoutFiles built_in_files(const host::Files& own, const std::string& folder);
// `folder` is empty, or ends in a slash.
LayoutFiles kit_files(const KitFiles& kit, const std::string& folder);

}  // namespace muster::theme

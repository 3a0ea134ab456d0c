// From a kit's files to its printed output.
#pragma once

#include "build/manifest.h"
#include "build/request.h"

namespace muster::build {

// Every finding, those of layout included. Writes nothing.
void check_kit(const Request& request, Diagnostics& diagnostics);

// Checks the kit and, unless that refuses it, writes it into `folder`. Gives the files of this build, or
// nothing if the earlier output was left as it was.
std::optional<std::vector<ListedFile>> build_kit(const Request& request, const std::filesystem::path& folder,
                                                 Diagnostics& diagnostics);

}  // namespace muster::build

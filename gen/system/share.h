#pragma once

#include <filesystem>

namespace muster::system {

// Where the program's own fonts, layouts and kits are: found from the place of the running program, so
// that a build folder or an installation can be moved.
const std::filesystem::path& share_folder();

}  // namespace muster::system

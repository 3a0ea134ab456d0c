// A file alone is a kit.
#pragma once

#include "input/folder.h"

namespace muster::game {

// Starts the comment that names a sheet which the kit does not print.
inline constexpr std::string_view left_out_mark = "# Left out: the sheet ";

bool is_roster_file(std::string_view name);
// Whether a file of this name can stand alone: a spreadsheet, a roster or a rulebook.
bool can_stand_alone(std::string_view name);
// The TOML that prints what the file holds. Throws if that cannot be read.
std::string assumed_kit(input::Folder& folder, const std::string& name);

}  // namespace muster::game

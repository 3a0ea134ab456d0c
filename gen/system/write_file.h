// Writing that notices a full disk. Each of these throws `output`, naming `shown` if it is given.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace muster::system {

void make_folders(const std::filesystem::path& path, const std::filesystem::path& shown = {});
// Never overwrites, and never follows a link.
void write_new_file(const std::filesystem::path& path, std::string_view bytes,
                    const std::filesystem::path& shown = {});
[[noreturn]] void throw_write_error(const std::filesystem::path& path, std::error_code cause);

}  // namespace muster::system

#pragma once

#include <string>
#include <string_view>

namespace muster::cli {

// A JSON string with its quotes. Control characters are escaped, and malformed bytes replaced.
std::string json_string(std::string_view text);

}  // namespace muster::cli

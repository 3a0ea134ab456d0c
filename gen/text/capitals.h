// Capital letters, as each language writes them.
#pragma once

#include <string>
#include <string_view>

namespace muster::text {

std::string in_capitals(std::string_view text, std::string_view language);

}  // namespace muster::text

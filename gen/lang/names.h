// What may be a name in the rules language.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace muster::lang {

// Why `id` cannot name an item, as the end of a sentence ("looks like dice"), or nothing if it can.
std::optional<std::string> id_problem(std::string_view id);

}  // namespace muster::lang

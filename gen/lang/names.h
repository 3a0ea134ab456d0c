// What may be a name in the rules language.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace muster::lang {

// Why `id` cannot name an item, as the end of a sentence ("looks like dice"), or nothing if it can.
std::optional<std::string> id_problem(std::string_view id);

// In alphabetical order.
const std::vector<std::string_view>& keywords();
bool is_keyword(std::string_view word);
// "kh", "kl3"
bool is_keep_word(std::string_view word);
// The length of the "d6" in "d6" or "d6kh3", or 0 if the word is not dice.
size_t die_length(std::string_view word);

}  // namespace muster::lang

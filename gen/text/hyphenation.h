#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace muster::text {

// The byte offsets at which a word may be hyphenated. Punctuation around it is allowed for. There are none if
// the language has no patterns: English comes with the program, and others are read from the system's hyphen
// folder.
std::vector<uint32_t> hyphenation_points(std::string_view word, std::string_view language);

// "ar", "he-IL" and the like.
bool runs_right_to_left(std::string_view language);

}  // namespace muster::text

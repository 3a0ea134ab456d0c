#pragma once

#include <string>
#include <string_view>

namespace muster {

inline constexpr char32_t replacement_character = 0xFFFD;

// Reads the character at `at` and steps past it. A malformed byte reads as the replacement character.
char32_t next_character(std::string_view text, size_t& at);
void append_utf8(std::string& text, char32_t character);
size_t count_characters(std::string_view text);
// Of the Latin, Greek and Cyrillic alphabets.
bool is_alphabetic(char32_t character);
char32_t small_letter(char32_t character);
// The offset of the first malformed byte, or npos.
size_t find_invalid_utf8(std::string_view text);
// Text that is safe on a terminal: control characters (line breaks too) and malformed bytes become U+FFFD.
std::string printable(std::string_view text);

}  // namespace muster

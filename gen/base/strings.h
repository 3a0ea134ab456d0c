// Small text helpers. None depends on the locale.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace muster {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

// Without the spaces, no-break spaces, tabs and line breaks at either end.
std::string_view trim(std::string_view text);
// Only A to Z change.
std::string lower_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
// "a, b or c"
std::string join_words(const std::vector<std::string>& words, std::string_view conjunction);
// "1 card", "16 cards"
std::string counted(size_t count, std::string_view noun);
// An id as a reader should see it: "hard_cover" is "Hard cover".
std::string title_from_id(std::string_view id);
// What is the same in all the ways of writing one name: "Battle cannon", "battle_cannon", "BATTLE-CANNON".
std::string name_key(std::string_view name);
// "A" for column 0, and "AA" for column 26.
std::string column_letters(int column);
// ".csv" for "Cards.CSV".
std::string ending_of(std::string_view file_name);
// "pt" for "pt-BR".
std::string primary_language(std::string_view language);
// Only these become links: a kit must not make a reader's viewer open a file.
bool is_web_address(std::string_view target);

}  // namespace muster

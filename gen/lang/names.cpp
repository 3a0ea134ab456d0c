#include "lang/names.h"

#include <algorithm>

#include "base/strings.h"

namespace muster::lang {

const std::vector<std::string_view>& keywords() {
  static const std::vector<std::string_view> all = {"and",    "by",     "else",  "false", "for",
                                                    "given",  "if",     "in",    "not",   "or",
                                                    "repeat", "return", "tally", "true",  "while"};
  return all;
}

bool is_keyword(std::string_view word) { return std::ranges::binary_search(keywords(), word); }

bool is_keep_word(std::string_view word) {
  const std::string start = lower_case(word.substr(0, 2));
  return (start == "kh" || start == "kl") && std::ranges::all_of(word.substr(2), is_digit);
}

size_t die_length(std::string_view word) {
  if (word.size() < 2 || (word[0] != 'd' && word[0] != 'D') || !is_digit(word[1])) return 0;
  const size_t length = std::find_if_not(word.begin() + 1, word.end(), is_digit) - word.begin();
  return length == word.size() || is_keep_word(word.substr(length)) ? length : 0;
}

std::optional<std::string> id_problem(std::string_view id) {
  if (id.empty()) return "is empty";
  if (!std::ranges::all_of(id, is_word_character)) return "may hold only the letters A to Z, digits and _";
  if (!is_letter(id[0])) return "must start with a letter";
  if (die_length(id) > 0) return "looks like dice";
  if (is_keyword(id)) return "is a word of the rules language";
  return std::nullopt;
}

}  // namespace muster::lang

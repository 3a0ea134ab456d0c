// Nobody who types "+ 1 to hit" in a spreadsheet means a bullet.
#include <algorithm>

#include "base/strings.h"
#include "input/markup_scan.h"

namespace muster::input {
namespace {

// The length of "12." or "12)" at the start of a line, or 0.
size_t list_number_in(std::string_view line) {
  const size_t digits = std::ranges::find_if_not(line, is_digit) - line.begin();
  const std::string_view rest = line.substr(digits, 2);
  return digits > 0 && (trim(rest) == "." || trim(rest) == ")") ? digits + 1 : 0;
}

// Markdown numbers a list afresh, so only one that counts from 1 can be left to it.
bool counts_from_one(const std::vector<std::string_view>& lines) {
  size_t items = 0;
  for (const std::string_view line : lines) {
    if (list_number_in(line) > 0 && !line.starts_with(std::to_string(++items) + ". ")) return false;
  }
  return items > 1;
}

// Whether the first character of a line is a sign, where Markdown would take it for a mark.
bool starts_with_sign(std::string_view line, bool has_plus) {
  const std::string_view rest = trim(line.substr(1));
  const bool is_operand = rest.empty() || is_digit(rest[0]);
  const bool has_gap = line.size() == 1 || line[1] == ' ';
  switch (line[0]) {
    case '+': return true;
    case '-': return has_gap && (is_operand || has_plus);
    case '*': return has_gap && is_operand;
    case '>': return is_operand || !has_gap;
    case '#': return has_gap && (is_operand || (rest[0] >= 'a' && rest[0] <= 'z'));
    case '[': return line.find("]:") != std::string_view::npos && !line.starts_with("[^");
    case '=': return true;
    default: return false;
  }
}

}  // namespace

void mask_cell_signs(std::string& text) {
  std::vector<std::string_view> lines = split(text, '\n');
  std::ranges::transform(lines, lines.begin(), trim);
  const bool has_plus =
      std::ranges::any_of(lines, [](std::string_view line) { return line.starts_with("+ "); });
  const bool is_numbered = counts_from_one(lines);
  for (const std::string_view line : lines) {
    if (line.empty()) continue;
    const size_t at = line.data() - text.data();
    if (line.find_first_not_of('-') == std::string_view::npos) {
      // Under a line of text, dashes would make it a heading.
      text.replace(at, line.size(), line.size(), lines.size() > 1 && line.size() > 2 ? '_' : mask_character);
    } else if (starts_with_sign(line, has_plus)) {
      text[at] = mask_character;
    } else if (const size_t length = list_number_in(line); length > 0 && !is_numbered) {
      text[at + length - 1] = mask_character;
    }
  }
  // A star within a word, as in "D6*Attack".
  for (size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] == '*' && is_word_character(text[at - 1]) && is_word_character(text[at + 1]))
      text[at] = mask_character;
  }
}

}  // namespace muster::input

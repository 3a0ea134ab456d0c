#include "view/placeholder.h"

#include <algorithm>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::view {

Placeholder parse_placeholder(const SourceText& text, const lang::Library& library) {
  const std::string& typed = text.text();
  const size_t end = std::ranges::find_if_not(typed, is_word_character) - typed.begin();
  const std::string_view word = std::string_view(typed).substr(0, end);
  const size_t index = std::ranges::find(directives, word) - directives.begin();
  const SourceText rest = text.slice(end, typed.size()).trimmed();
  if (index == directives.size() || rest.empty()) return {Placeholder::Kind::value, text};
  // Kits that were written before these were directives may have them as names.
  const bool is_recent = static_cast<Placeholder::Kind>(index + 1) > Placeholder::Kind::die;
  const std::string_view second = split(rest.text(), ' ').front();
  if (is_recent && (second == "and" || second == "or" || second == "in"))
    return {Placeholder::Kind::value, text};
  const char next = rest.text()[0];
  size_t at = 0;
  const bool starts_term = is_recent && is_alphabetic(next_character(rest.text(), at));
  const bool starts_operand = is_word_character(next) || next == '"' || starts_term;
  const bool could_continue = next == '(' || next == '[' || next == '-';
  if (starts_operand || (could_continue && !library.contains(word)))
    return {static_cast<Placeholder::Kind>(index + 1), rest};
  return {Placeholder::Kind::value, text};
}

}  // namespace muster::view

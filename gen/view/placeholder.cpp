#include "view/placeholder.h"

#include <algorithm>

#include "base/strings.h"

namespace muster::view {

Placeholder parse_placeholder(const SourceText& text, const lang::Library& library) {
  const std::string& typed = text.text();
  const size_t end = std::ranges::find_if_not(typed, is_word_character) - typed.begin();
  const std::string_view word = std::string_view(typed).substr(0, end);
  const size_t index = std::ranges::find(directives, word) - directives.begin();
  const SourceText rest = text.slice(end, typed.size()).trimmed();
  if (index == directives.size() || rest.empty()) return {Placeholder::Kind::value, text};
  const char next = rest.text()[0];
  const bool starts_operand = is_word_character(next) || next == '"';
  const bool could_continue = next == '(' || next == '[' || next == '-';
  if (starts_operand || (could_continue && !library.contains(word)))
    return {static_cast<Placeholder::Kind>(index + 1), rest};
  return {Placeholder::Kind::value, text};
}

}  // namespace muster::view

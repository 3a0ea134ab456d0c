#include "base/strings.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/utf8.h"

namespace muster {

std::string_view trim(std::string_view text) {
  for (size_t before = std::string_view::npos; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : {" ", "\t", "\n", "\r", "\u00A0"}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lowered;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string join_words(const std::vector<std::string>& words, std::string_view conjunction) {
  if (words.size() < 2) return join(words, "");
  return fmt::format("{} {} {}", fmt::join(words.begin(), words.end() - 1, ", "), conjunction, words.back());
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string title_from_id(std::string_view id) {
  std::string title = replace_all(id, "_", " ");
  if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] -= 'a' - 'A';
  return title;
}

std::string name_key(std::string_view name) {
  name = trim(name);
  std::string key;
  for (size_t at = 0; at < name.size();) {
    const char32_t c = small_letter(next_character(name, at));
    const bool is_gap = c == ' ' || c == '_' || c == '-' || c == '\n' || c == 0xA0;
    if (!is_gap || !key.ends_with(' ')) append_utf8(key, is_gap ? U' ' : c == U'’' ? U'\'' : c);
  }
  return key;
}

std::string column_letters(int column) {
  const std::string last(1, static_cast<char>('A' + column % 26));
  return column < 26 ? last : column_letters(column / 26 - 1) + last;
}

std::string ending_of(std::string_view file_name) {
  return lower_case(file_name.substr(std::min(file_name.rfind('.'), file_name.size())));
}

std::string primary_language(std::string_view language) {
  return lower_case(language.substr(0, language.find_first_of("-_")));
}

bool is_web_address(std::string_view target) {
  const std::string lowered = lower_case(target);
  return lowered.starts_with("https://") || lowered.starts_with("http://") || lowered.starts_with("mailto:");
}

}  // namespace muster

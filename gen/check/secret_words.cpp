#include "check/secret_words.h"

#include <fmt/format.h>
#include <glib.h>

#include <algorithm>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::check {
namespace {

// One spelling for all that print as the same capitals, in any language.
void append_folded(std::string& text, char32_t character) {
  constexpr std::u32string_view from = U"ıςάέήίόύώϊϋΐΰ", to = U"iσαεηιουωιυιυ";
  const char32_t small = g_unichar_tolower(character);
  const size_t found = small < 0x80 ? from.npos : from.find(small);
  if (small == U'ß') {
    text += "ss";
  } else {
    append_utf8(text, found == from.npos ? small : to[found]);
  }
}

// Small letters, with one space for whatever stands between words, and one before the first.
std::string searchable(std::string_view text) {
  std::string folded = " ";
  for (size_t at = 0; at < text.size();) {
    const char32_t character = next_character(text, at);
    if (g_unichar_isalnum(character) || g_unichar_type(character) == G_UNICODE_SPACING_MARK) {
      append_folded(folded, character);
    } else if (character != U'\u00AD' && !folded.ends_with(' ')) {
      folded += ' ';
    }
  }
  return folded;
}

// A word matches at the start of a longer one ("dynamited"). Scripts without spaces match anywhere.
std::string needle_for(std::string_view word) {
  constexpr char32_t first_unspaced_script = 0x0E00;
  std::string needle(trim(searchable(word)));
  size_t at = 0;
  return needle.empty() || next_character(needle, at) >= first_unspaced_script ? needle : " " + needle;
}

}  // namespace

bool keeps_words_from(const game::Game& whole, const game::Viewer& viewer) {
  return std::ranges::any_of(whole.secrets,
                             [&](const game::SecretWords& secret) { return !viewer.sees(secret.audience); });
}

void check_secret_words(const game::Game& whole, const game::Viewer& viewer, const std::string& file_name,
                        std::string_view text, Diagnostics& diagnostics) {
  const std::string haystack = searchable(text) + searchable(file_name.substr(file_name.find('/') + 1));
  for (const game::SecretWords& secret : whole.secrets) {
    if (viewer.sees(secret.audience)) continue;
    for (const SourceText& word : secret.words) {
      const std::string needle = needle_for(word.text());
      const size_t at = needle.empty() ? std::string::npos : haystack.find(needle);
      if (at == std::string::npos) continue;
      constexpr size_t reach = 30;
      const size_t begin = haystack.rfind(' ', at > reach ? at - reach : 0);
      const size_t end = haystack.find(' ', at + needle.size() + reach);
      diagnostics.add(Code::secret_leak, word.span(),
                      fmt::format("the secret word '{}' is printed in {}", word.text(), file_name),
                      fmt::format("look for “{}”, and reword it or narrow its audience",
                                  trim(haystack.substr(begin, end - begin))));
    }
  }
}

}  // namespace muster::check

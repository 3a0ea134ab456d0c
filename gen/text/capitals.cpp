#include "text/capitals.h"

#include <glib.h>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::text {
namespace {

// Those that become two letters or more.
std::string_view long_capital(char32_t letter) {
  switch (letter) {
    case U'ß': return "SS";
    case U'ﬀ': return "FF";
    case U'ﬁ': return "FI";
    case U'ﬂ': return "FL";
    case U'ﬃ': return "FFI";
    case U'ﬄ': return "FFL";
    case U'ŉ': return "ʼN";
    case U'և': return "ԵՒ";
    default: return {};
  }
}

// Greek capitals lose their accents. An accent that kept two vowels apart leaves a diaeresis on the second.
char32_t greek_capital(char32_t letter, char32_t before) {
  constexpr std::u32string_view accented = U"ΆΈΉΊΌΎΏΐΰ", plain = U"ΑΕΗΙΟΥΩΪΫ";
  const auto follows = [&](std::u32string_view vowels) { return vowels.find(before) != vowels.npos; };
  if (letter == U'ι' && follows(U"άέόύΆΈΌΎ")) return U'Ϊ';
  if (letter == U'υ' && follows(U"άέόΆΈΌ")) return U'Ϋ';
  const char32_t capital = g_unichar_toupper(letter);
  const size_t found = accented.find(capital);
  return found == accented.npos ? capital : plain[found];
}

}  // namespace

std::string in_capitals(std::string_view text, std::string_view language) {
  const std::string primary = primary_language(language);
  const bool keeps_dots = primary == "tr" || primary == "az", is_greek = primary == "el";
  std::string capitals;
  char32_t before = 0;
  for (size_t at = 0; at < text.size();) {
    const char32_t letter = next_character(text, at);
    if (const std::string_view several = long_capital(letter); !several.empty()) {
      capitals += several;
    } else if (keeps_dots && letter == 'i') {
      capitals += "İ";
    } else if (letter == U'µ') {
      capitals += "µ";  // it is the sign for micro, and its capital looks like the M of mega
    } else {
      append_utf8(capitals, is_greek ? greek_capital(letter, before) : g_unichar_toupper(letter));
    }
    before = letter;
  }
  return capitals;
}

}  // namespace muster::text

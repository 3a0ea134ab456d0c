#include "base/utf8.h"

#include <algorithm>
#include <array>

namespace muster {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

bool is_control(char32_t c) {
  const bool reorders_text = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || reorders_text;
}

}  // namespace

char32_t next_character(std::string_view text, size_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return replacement_character;
  const size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (at + more > text.size()) return replacement_character;
  char32_t character = lead & (0x3F >> more);
  for (const char byte : text.substr(at, more)) {
    if (!is_continuation(byte)) return replacement_character;
    character = (character << 6) | (byte & 0x3F);
  }
  static constexpr std::array<char32_t, 4> least = {0, 0x80, 0x800, 0x10000};
  const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
  if (character < least[more] || character > 0x10FFFF || surrogate) return replacement_character;
  at += more;
  return character;
}

void append_utf8(std::string& text, char32_t character) {
  static constexpr std::array<unsigned, 4> leads = {0, 0xC0, 0xE0, 0xF0};
  int more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  text += static_cast<char>(leads[more] | (character >> (6 * more)));
  while (more-- > 0) text += static_cast<char>(0x80 | ((character >> (6 * more)) & 0x3F));
}

size_t count_characters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation);
}

bool is_alphabetic(char32_t c) {
  if (c < 0xC0) return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  return (c < 0x250 && c != U'×' && c != U'÷') || (c >= U'Ά' && c < 0x530) || (c >= 0x1E00 && c < 0x2000);
}

char32_t small_letter(char32_t c) {
  // Each capital in a range is `shift` before its small letter. Where that is 1, the two alternate.
  struct Capitals {
    char32_t first, last;
    int shift;
  };
  static constexpr auto ranges = std::to_array<Capitals>(
      {{'A', 'Z', 32},   {U'À', U'Ö', 32}, {U'Ø', U'Þ', 32},   {U'İ', U'İ', 'i' - 0x130}, {U'Ā', U'Ķ', 1},
       {U'Ĺ', U'Ň', 1},  {U'Ŋ', U'Ŷ', 1},  {U'Ÿ', U'Ÿ', -121}, {U'Ź', U'Ž', 1},           {U'Ơ', U'Ơ', 1},
       {U'Ư', U'Ư', 1},  {U'Ș', U'Ț', 1},  {U'Ά', U'Ά', 38},   {U'Έ', U'Ί', 37},          {U'Ό', U'Ό', 64},
       {U'Ύ', U'Ώ', 63}, {U'Α', U'Ϋ', 32}, {U'Ѐ', U'Џ', 80},   {U'А', U'Я', 32},          {U'Ҋ', U'Ҿ', 1},
       {U'Ӑ', U'Ԯ', 1}, {U'Ḁ', U'Ẕ', 1},  {U'Ạ', U'Ỿ', 1}});
  for (const auto& [first, last, shift] : ranges) {
    if (c >= first && c <= last) return shift == 1 && (c - first) % 2 == 1 ? c : c + shift;
  }
  return c;
}

size_t find_invalid_utf8(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    if (next_character(text, at) == replacement_character && at == start + 1) return start;
  }
  return std::string_view::npos;
}

std::string printable(std::string_view text) {
  std::string safe;
  for (size_t at = 0; at < text.size();) {
    const char32_t character = next_character(text, at);
    append_utf8(safe, character == '\t' ? U' ' : is_control(character) ? replacement_character : character);
  }
  return safe;
}

}  // namespace muster

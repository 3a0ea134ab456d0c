#include "aids/index.h"

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::aids {
namespace {

// The plain letter under each of U+00E0 to U+017F.
constexpr std::string_view plain_letters =
    "aaaaaaaceeeeiiiidnooooo/ouuuuyty"
    "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkkllllllllllnnnnnnnnnoooooooorrrrrrsssssssstttttt"
    "uuuuuuuuuuuuwwyyyzzzzzzs";

// In small letters, with no accents or signs.
std::string sorting_key(std::string_view term) {
  std::string key;
  for (size_t at = 0; at < term.size();) {
    char32_t letter = small_letter(next_character(term, at));
    if (letter >= U'à' && letter - U'à' < plain_letters.size())
      letter = static_cast<unsigned char>(plain_letters[letter - U'à']);
    const bool is_sign =
        letter < 0x80 ? !is_word_character(static_cast<char>(letter)) : letter >= 0x2000 && letter < 0x2C00;
    if (!is_sign || (letter == ' ' && !key.empty())) append_utf8(key, letter);
  }
  return key;
}

// "The turn" is sought under T, as it is written; "3rd wave" is among the numbers.
std::string initial_of(const std::string& key) {
  size_t end = 0;
  next_character(key, end);
  return is_digit(key[0]) ? "0–9" : key.substr(0, end);
}

}  // namespace

void IndexTerms::add(const std::string& term, std::string anchor) {
  const std::string key = sorting_key(term);
  if (key.empty()) return;
  const auto entry =
      entries_.try_emplace(key, doc::Index::Entry{.term = term, .letter = initial_of(key)}).first;
  entry->second.anchors.push_back(std::move(anchor));
}

doc::Index IndexTerms::index() const {
  doc::Index index;
  for (const auto& entry : entries_) index.entries.push_back(entry.second);
  return index;
}

bool is_indexed(const game::Item& item) {
  namespace kinds = game::kinds;
  return item.is(kinds::ability) || item.is(kinds::table) || item.is(kinds::modifiers) ||
         item.is(kinds::weapon) || item.is(kinds::unit_type) || item.is(kinds::scenario) ||
         item.is(kinds::faction);
}

}  // namespace muster::aids

#include "text/hyphenation.h"

#include <glib.h>
#include <hyphen.h>

#include <algorithm>
#include <cstdio>

#include "base/memo.h"
#include "base/strings.h"
#include "base/utf8.h"

namespace muster::text {
namespace {

constexpr size_t shortest_hyphenated_word = 6;
constexpr size_t longest_hyphenated_word = 80;
constexpr size_t fewest_letters_before = 2, fewest_letters_after = 3;

std::shared_ptr<HyphenDict> parse_patterns(std::string_view text) {
  // libhyphen reads only from a stream.
  const std::unique_ptr<FILE, int (*)(FILE*)> stream(
      fmemopen(const_cast<char*>(text.data()), text.size(), "r"), std::fclose);
  HyphenDict* patterns = stream ? hnj_hyphen_load_file(stream.get()) : nullptr;
  return patterns ? std::shared_ptr<HyphenDict>(patterns, hnj_hyphen_free) : nullptr;
}

// Parsing takes as long as setting ten pages, so kits that are built together share the result.
std::shared_ptr<const HyphenDict> shared_patterns(std::string_view text) {
  constexpr size_t most_bytes = 32U << 20, growth = 12;
  static RecentMemo<HyphenDict> parsed(most_bytes);
  if (auto known = parsed.find(text)) return known;
  std::shared_ptr<const HyphenDict> patterns = parse_patterns(text);
  if (patterns) parsed.keep(text, patterns, text.size() * growth);
  return patterns;
}

// One mark for each letter, odd where a plain break may follow it.
std::string break_marks(const HyphenDict* patterns, const std::string& letters) {
  std::string marks(letters.size() + 5, '0');
  char** respellings = nullptr;
  int *positions = nullptr, *cuts = nullptr;
  hnj_hyphen_hyphenate2(const_cast<HyphenDict*>(patterns), letters.c_str(), static_cast<int>(letters.size()),
                        marks.data(), nullptr, &respellings, &positions, &cuts);
  for (size_t n = 0; respellings && n < letters.size(); ++n) {
    if (respellings[n]) marks[n] = '0';
    std::free(respellings[n]);
  }
  std::free(respellings);
  std::free(positions);
  std::free(cuts);
  return marks;
}

// Letters that are hyphenated together.
struct Letters {
  std::string small;
  std::vector<uint32_t> ends;  // of each, in the word
  bool has_inner_capital = false;
  bool is_elided = false;  // an apostrophe ends them, as in l'artillerie
};

// Steps over whatever stands before them, and one character after.
Letters next_letters(std::string_view word, size_t& at) {
  Letters letters;
  while (at < word.size()) {
    const char32_t character = next_character(word, at);
    if (g_unichar_isalpha(character)) {
      letters.has_inner_capital |= !letters.ends.empty() && g_unichar_isupper(character);
      append_utf8(letters.small, g_unichar_tolower(character));
      letters.ends.push_back(at);
    } else if (!letters.ends.empty()) {
      letters.is_elided = character == '\'' || character == U'’';
      break;
    }
  }
  return letters;
}

}  // namespace

// Loaded on first use, since most documents never hyphenate.
const HyphenDict* Hyphenator::patterns_for(const std::string& language) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = patterns_.try_emplace(language);
  if (is_new) {
    const std::string primary = primary_language(language);
    auto file = std::ranges::all_of(primary, is_letter) ? own_->read("hyphenation/" + primary + ".dic")
                                                        : std::nullopt;
    if (!file) file = installed_->hyphenation_patterns(language);
    if (file) entry->second = shared_patterns(file->view);
  }
  return entry->second.get();
}

std::vector<uint32_t> Hyphenator::points_in(std::string_view word, std::string_view language) const {
  std::vector<uint32_t> points;
  for (size_t at = 0; at < word.size();) {
    const auto [small, ends, has_inner_capital, is_elided] = next_letters(word, at);
    const bool divides = !has_inner_capital && ends.size() >= shortest_hyphenated_word &&
                         small.size() <= longest_hyphenated_word;
    if (const HyphenDict* patterns = divides ? patterns_for(std::string(language)) : nullptr) {
      const std::string marks = break_marks(patterns, small);
      for (size_t n = fewest_letters_before - 1; n + fewest_letters_after < ends.size(); ++n) {
        if (marks[n] % 2 == 1) points.push_back(ends[n]);
      }
    }
    if (!is_elided) break;
  }
  return points;
}

bool runs_right_to_left(std::string_view language) {
  static constexpr std::string_view languages[] = {"ar", "ckb", "dv", "fa", "he",
                                                   "ps", "sd",  "ug", "ur", "yi"};
  return std::find(std::begin(languages), std::end(languages), primary_language(language)) !=
         std::end(languages);
}

}  // namespace muster::text

#include "text/hyphenation.h"

#include <glib.h>
#include <hyphen.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "base/share.h"
#include "base/strings.h"
#include "base/utf8.h"

namespace muster::text {
namespace {

constexpr size_t shortest_hyphenated_word = 6;
constexpr size_t longest_hyphenated_word = 80;
constexpr size_t fewest_letters_before = 2, fewest_letters_after = 3;

std::filesystem::path find_patterns(const std::string& language) {
  if (language == "en") return share_folder() / "hyphenation/hyph_en_US.dic";
  std::set<std::filesystem::path> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/usr/share/hyphen", ignored)) {
    const std::string name = entry.path().filename().string();
    if (name == "hyph_" + language + ".dic" || name.starts_with("hyph_" + language + "_"))
      found.insert(entry.path());
  }
  return found.empty() ? std::filesystem::path() : *found.begin();
}

// Loaded on first use, since most documents never hyphenate.
HyphenDict* patterns_for(const std::string& language) {
  static std::mutex mutex;
  static std::map<std::string, std::shared_ptr<HyphenDict>> loaded;
  const std::lock_guard lock(mutex);
  const auto [entry, is_new] = loaded.try_emplace(language);
  if (is_new) {
    HyphenDict* patterns = hnj_hyphen_load(find_patterns(language).c_str());
    if (patterns) entry->second.reset(patterns, hnj_hyphen_free);
  }
  return entry->second.get();
}

// One mark for each letter, odd where a plain break may follow it.
std::string break_marks(HyphenDict* patterns, const std::string& letters) {
  std::string marks(letters.size() + 5, '0');
  char** respellings = nullptr;
  int *positions = nullptr, *cuts = nullptr;
  hnj_hyphen_hyphenate2(patterns, letters.c_str(), static_cast<int>(letters.size()), marks.data(), nullptr,
                        &respellings, &positions, &cuts);
  for (size_t n = 0; respellings && n < letters.size(); ++n) {
    if (respellings[n]) marks[n] = '0';
    std::free(respellings[n]);
  }
  std::free(respellings);
  std::free(positions);
  std::free(cuts);
  return marks;
}

}  // namespace

std::vector<uint32_t> hyphenation_points(std::string_view word, std::string_view language) {
  std::string letters;
  std::vector<uint32_t> ends;  // of each letter, in the word
  for (size_t at = 0; at < word.size();) {
    const char32_t character = next_character(word, at);
    if (g_unichar_isalpha(character)) {
      if (!ends.empty() && g_unichar_isupper(character)) return {};
      append_utf8(letters, g_unichar_tolower(character));
      ends.push_back(at);
    } else if (!ends.empty()) {
      break;
    }
  }
  if (ends.size() < shortest_hyphenated_word || letters.size() > longest_hyphenated_word) return {};
  HyphenDict* patterns = patterns_for(primary_language(language));
  if (!patterns || (!patterns->utf8 && letters.size() != ends.size())) return {};
  const std::string marks = break_marks(patterns, letters);
  std::vector<uint32_t> points;
  for (size_t n = fewest_letters_before - 1; n + fewest_letters_after < ends.size(); ++n) {
    if (marks[n] % 2 == 1) points.push_back(ends[n]);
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

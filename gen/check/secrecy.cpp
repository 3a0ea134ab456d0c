#include "check/secrecy.h"

#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <cwctype>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::check {
namespace {

using game::Kind;

// Small letters, with one space for whatever stands between words, and one before the first.
std::string searchable(std::string_view text) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  std::string folded = " ";
  for (size_t at = 0; at < text.size();) {
    const char32_t character = next_character(text, at);
    const bool in_word = unicode != nullptr ? iswalnum_l(character, unicode) != 0
                                            : character > 127 || std::iswalnum(character) != 0;
    if (in_word) {
      append_utf8(folded, unicode != nullptr ? towlower_l(character, unicode) : std::towlower(character));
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

void check_leaks(View& view, const lang::Library& whole_library) {
  const game::Game& game = view.game();
  game.for_each_item([&](Kind kind, const game::Item& item) {
    if (kind <= Kind::procedure && whole_library.contains(item.id))
      view.admit(whole_library.references_of(item.id));
  });
  const auto require = [&](const game::Name& name, Kind kind) {
    if (name) view.find(name, {kind});
  };
  for (const game::Unit& unit : game.units) {
    require(unit.type, Kind::unit_type);
    require(unit.side, Kind::side);
  }
  for (const game::Player& player : game.players) require(player.side, Kind::side);
  for (const game::Scenario& scenario : game.scenarios) require(scenario.map, Kind::map);
  for (const game::Map& map : game.maps) {
    for (const game::Feature& feature : map.features) {
      require(feature.side, Kind::side);
      if (std::ranges::count(game::look_names(), feature.type.id) == 0) require(feature.type, Kind::terrain);
    }
  }
}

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

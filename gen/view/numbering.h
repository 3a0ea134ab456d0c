// The numbers of a book's headings and cases. They come from the rules alone, so that any aid can cite them.
#pragma once

#include <map>

#include "game/game.h"

namespace muster::view {

class Numbering {
 public:
  struct Entry {
    std::string number;
    bool is_typed = false;  // it starts the heading's own words
  };

  // Public rules are counted apart from secret ones, so that no gap gives a secret away.
  Numbering(game::ItemRange<game::Rule> rules, const game::Kit& kit, const game::Words& words);

  bool has_cases() const { return has_cases_; }
  Entry of(const game::Rule& rule) const { return at(&rule); }
  Entry of(const input::Markup& heading) const { return at(&heading); }
  // Of the first public heading under which a rule has {{ show ID }}. Empty if there is none.
  std::string showing(const std::string& id) const;
  Digest digest() const { return digest_; }

 private:
  Entry at(const void* heading) const;

  bool has_cases_ = false;
  std::map<const void*, Entry> entries_;
  std::map<std::string, const void*> showers_;
  Digest digest_;
};

// Whichever level of # an author starts with is one below the heading above.
class HeadingLevels {
 public:
  int next(const input::Markup& heading, int level_above) {
    top_ = top_ == 0 ? heading.number : std::min(top_, heading.number);
    return std::min(level_above + 1 + heading.number - top_, 3);
  }

 private:
  int top_ = 0;
};

// A rule with neither a title nor an id goes on under the heading before it, unless it is a case.
inline bool has_heading(const game::Rule& rule, bool has_cases) {
  return !rule.title.empty() || !rule.id.empty() || (has_cases && rule.level > 1);
}

}  // namespace muster::view

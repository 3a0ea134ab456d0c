#pragma once

#include <string>
#include <vector>

namespace muster::aids {

enum class Kind { rulebook, reference, odds, sheets, deck, counters, tools, map, handout, form, pack };

// As the manifest and --only give them, in the order of Kind.
inline const std::vector<std::string>& kind_names() {
  static const std::vector<std::string> names = {"rulebook", "reference", "odds",  "sheets",
                                                 "deck",     "counters",  "tools", "map",
                                                 "handout",  "form",      "pack"};
  return names;
}

}  // namespace muster::aids

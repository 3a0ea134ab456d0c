// What armies are made from: weapons and abilities, the factions that list them, and rosters.
#pragma once

#include "game/forces.h"

namespace muster::game {

struct Ability : Item {
  std::vector<std::string> inputs;
  Prose text;
};

struct Weapon : Item {
  Stats stats;
  std::vector<AbilityUse> abilities;
  std::vector<std::string> keywords;
  Prose text;

  static void parts(auto& self, PartWalk& walk) {
    walk.parts(self.stats);
    walk.parts(self.abilities);
  }
};

struct Faction : Item {
  SourceText colour;
  size_t palette_index = 0;
  Prose text;
};

struct Roster : Item {
  // How many of its units may have a keyword.
  struct Limit {
    std::string keyword;
    Span span;
    int least = 0;
    std::optional<int> most;

    bool counts(const Unit& unit) const;
  };

  Name faction;
  Prose text;
  std::optional<StatedTotal> max_points;
  std::vector<Limit> limits;
  std::vector<Unit> units;
  std::shared_ptr<const Imported> imported;  // what is no unit's
  Rational other_points = 0;                 // likewise
  std::vector<std::string> facts;            // its game, and costs that are not points
  bool is_limit_imported = false;
  bool sheets = true, cards = false, summary = false;  // the ways in which it is printed

  ForceTotals totals() const;

  static void parts(auto& self, PartWalk& walk) {
    walk.link(Tie::needs, kinds::faction, self.faction);
    walk.parts(self.units);
  }
};

}  // namespace muster::game

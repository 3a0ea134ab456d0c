// A roster as BattleScribe or New Recruit saves it, of any game.
#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/digest.h"
#include "base/exact.h"

namespace muster::input {

struct ListedCost {
  std::string name, type;
  Rational value;
};

// A row of a table, or a rule: a profile of no kind whose one value has no heading.
struct ListedProfile {
  std::string kind, name;
  std::vector<std::pair<std::string, std::string>> values;

  auto operator<=>(const ListedProfile&) const = default;
};

// The roster, a force or a selection.
struct Selection {
  std::string name, type, notes;
  int number = 1;                 // in all, and not for each of what holds it
  std::vector<ListedCost> costs;  // of all that number, and without those of its selections
  std::vector<ListedProfile> profiles;
  std::vector<std::string> categories;  // its role first
  std::vector<Selection> selections, forces;
};

struct ArmyList : Selection {
  std::string game;
  std::vector<ListedCost> limits;
  bool has_marks = false;  // its text has **bold** words and ^^keywords^^
  Digest digest;
};

// It may be XML, JSON or either in a zip. Throws `encoding` or `limit` at `place`.
ArmyList parse_army_list(const std::string& name, std::string_view bytes, const Span& place);

}  // namespace muster::input

// The items that the rules language computes with. Each holds its `rule`, and what printing it needs.
#pragma once

#include <optional>

#include "game/items.h"
#include "lang/definitions.h"

namespace muster::game {

struct Constant : Item {
  lang::Value value;
  std::string typed;  // where the value alone would print otherwise: "+1", "010", "20%"
};

// What a result means: "U" is "Unaffected".
struct LegendEntry {
  std::string result;
  Prose meaning;
};
using Legend = std::vector<LegendEntry>;

struct Table : Item {
  struct PrintedCell {
    std::string typed;
    Origin origin = Origin::published;
  };

  lang::Table rule;
  std::vector<std::vector<PrintedCell>> cells;  // beside the rule's rows and cells
  std::vector<Prose> headings;                  // of the key column, then of the result or each field
  std::vector<bool> hidden;                     // of each field or column, if any is left off the page
  Prose column_title;
  Legend legend;
  bool odds = true;  // whether a table with a roll prints its chances
};

// Its title is its label.
struct Modifier : Item {
  static constexpr std::string_view noun = "modifier";
  std::vector<std::string> names() const { return {id, title.words()}; }
};

struct ModifierSet : Item {
  lang::ModifierSet rule;
  std::vector<Modifier> entries;  // beside the rule's

  static void parts(auto& self, PartWalk& walk) { walk.parts(self.entries, self.rule.entries); }
};

struct Procedure : Item {
  lang::Procedure rule;
  Prose formula;
};

struct OddsTable : Item {
  enum class Show { mean, chance, outcomes, at_least };
  enum class Chart { automatic, grid, bars, curves };

  struct Axis {
    SourceText values;  // "range in 5..45 by 5"; empty if there is no such axis
    Prose title;
    Prose label;  // of each value, which it reads by the axis's name
  };

  SourceText of;
  Axis rows, columns;
  std::optional<Show> show;
  Name tally;
  Chart chart = Chart::automatic;
  std::optional<int> places;
  bool estimate = false;
  int runs = 10'000;
  Legend legend;
};

// Whether each outcome has a column of its own.
inline bool is_by_outcome(OddsTable::Show show) {
  return show == OddsTable::Show::outcomes || show == OddsTable::Show::at_least;
}

// Steps to work through, with the dice that they get and what they must come to.
struct Exercise {
  // As written: a fraction must match exactly, and a decimal to its places.
  struct Figure {
    SourceText text;
    Rational value;
  };

  SourceText of;      // empty where there is only text
  Prose text, after;  // above and below the working
  bool shows_working = true;
  std::optional<std::vector<int64_t>> dice;
  Span dice_span;
  lang::Value equals;  // none if not given
  Span equals_span;
  std::string equals_typed;  // "2/2" is read as a number, but may be meant as a table's text
  std::optional<Figure> chance, mean;
  Name tally;
};

struct Example : Item, Exercise {
  struct Stage : Exercise {
    Prose title;
    Name id;  // of its result, in the stages that follow
  };
  // The author's words for a name in the steps.
  struct Alias {
    Name name;
    std::string words;
  };

  std::vector<Stage> stages;  // after its own exercise
  std::vector<Alias> names, actors;
};

namespace kinds {
extern const KindOf<Constant> constant;
extern const KindOf<Table> table;
extern const KindOf<ModifierSet> modifiers;
extern const KindOf<Procedure> procedure;
extern const KindOf<OddsTable> odds;
extern const KindOf<Example> example;
}  // namespace kinds

}  // namespace muster::game

// The typed model of a kit.
#pragma once

#include <functional>
#include <map>
#include <variant>

#include "game/forces.h"
#include "game/maps.h"
#include "game/mechanics.h"
#include "game/pieces.h"
#include "game/words.h"

namespace muster::game {

struct Rule : Item {
  Prose text;
  int level = 1;
  bool new_page = false;
};

// A decision that the source left open. Its text is its note.
struct Ruling : Item {};

struct Reference : Item {
  std::vector<Passage> blocks;
  bool half_size = false;
  bool landscape = false;
  int sides = 1;
  int columns = 0;  // 0 leaves the choice to the layout
};

// Words that must be on no page of anyone outside the audience.
struct SecretWords {
  std::vector<SourceText> words;
  Audience audience;
};

struct Kit {
  Span span;
  std::string title;
  Prose subtitle, author, credit;
  std::string language = "en";
  SourceText theme, paper;
  Units units = Units::inches;
  int columns = 2;
  bool booklet = false;
};

enum class Kind {
  constant,
  table,
  modifiers,
  procedure,
  odds,
  deck,
  map,  // these share one namespace
  rule,
  example,
  ruling,
  reference,
  side,
  player,
  stat,
  track,
  unit_type,
  unit,
  counters,
  tool,
  form,
  terrain,
  scenario,
};

// "table", "unit type"
std::string_view noun_of(Kind kind);

struct Game {
  Kit kit;
  Words words;
  std::vector<Constant> constants;
  std::vector<Table> tables;
  std::vector<ModifierSet> modifiers;
  std::vector<Procedure> procedures;
  std::vector<OddsTable> odds;
  std::vector<Example> examples;
  std::vector<Rule> rules;
  std::vector<Ruling> rulings;
  std::vector<Reference> references;
  std::vector<Side> sides;
  std::vector<Player> players;
  std::vector<StatKind> stats;
  std::vector<Track> tracks;
  std::vector<Unit> unit_types, units;
  std::vector<PieceSet> decks, counters;
  std::vector<Tool> tools;
  std::vector<Form> forms;
  std::vector<Terrain> terrain;
  std::vector<Map> maps;
  std::vector<Scenario> scenarios;
  std::vector<SecretWords> secrets;

  std::map<std::string, std::shared_ptr<const std::string>> pictures;  // by the path as typed
  // Ids whose definitions could not be read at all. Their faults are reported, so their users stay silent.
  std::vector<std::string> lost;
  bool house_rules = false;  // whether --with or --set changed it

  // The public first, then the sides, the players and the umpire.
  std::vector<Viewer> viewers() const;
  // Whether anyone who sees `shown` may not see `secret`.
  bool would_leak(const Audience& shown, const Audience& secret) const;
  void for_each_item(const std::function<void(Kind, const Item&)>& visit) const;
};

// Calls `visit` with the kind and the list of each sort of item, in the order of Kind.
template <typename SomeGame, typename Visit>
void for_each_list(SomeGame& game, Visit&& visit) {
  visit(Kind::constant, game.constants);
  visit(Kind::table, game.tables);
  visit(Kind::modifiers, game.modifiers);
  visit(Kind::procedure, game.procedures);
  visit(Kind::odds, game.odds);
  visit(Kind::deck, game.decks);
  visit(Kind::map, game.maps);
  visit(Kind::rule, game.rules);
  visit(Kind::example, game.examples);
  visit(Kind::ruling, game.rulings);
  visit(Kind::reference, game.references);
  visit(Kind::side, game.sides);
  visit(Kind::player, game.players);
  visit(Kind::stat, game.stats);
  visit(Kind::track, game.tracks);
  visit(Kind::unit_type, game.unit_types);
  visit(Kind::unit, game.units);
  visit(Kind::counters, game.counters);
  visit(Kind::tool, game.tools);
  visit(Kind::form, game.forms);
  visit(Kind::terrain, game.terrain);
  visit(Kind::scenario, game.scenarios);
}

}  // namespace muster::game

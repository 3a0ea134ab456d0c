// Who fights: sides, players and units, and what their sheets record.
#pragma once

#include <optional>

#include "game/items.h"
#include "input/army_list.h"
#include "lang/value.h"

namespace muster::game {

struct Side;
struct Player;
struct StatKind;
struct Track;
struct Unit;
struct Ability;
struct Weapon;
struct Faction;
struct Roster;

namespace kinds {
extern const KindOf<Side> side;
extern const KindOf<Player> player;
extern const KindOf<StatKind> stat;
extern const KindOf<Track> track;
extern const KindOf<Unit> unit_type, unit;
extern const KindOf<Ability> ability;
extern const KindOf<Weapon> weapon;
extern const KindOf<Faction> faction;
extern const KindOf<Roster> roster;
}  // namespace kinds

// A figure that the author states, for Muster to check against the sum.
struct StatedTotal {
  Rational value;
  Span span;
};

struct Side : Item {
  SourceText colour;
  size_t palette_index = 0;  // picks a colour where none is given
  Prose text;
  std::optional<StatedTotal> figures, points;
  Name roster;
  Name emblem;

  static void parts(auto& self, PartWalk& walk) { walk.link(Tie::uses, kinds::roster, self.roster); }
};

struct Player : Item {
  Name side;
  Prose text;
  std::vector<Name> tracks;

  static void parts(auto& self, PartWalk& walk) {
    walk.link(Tie::needs, kinds::side, self.side);
    walk.names(self.tracks, kinds::track);
  }
};

// How a stat prints. With `of`, it is worked out for each unit that has the stats that `of` reads.
struct StatKind : Item {
  SourceText of;
  std::string suffix;
};

struct Stat {
  std::string id;
  Span span;
  lang::Value value;  // none until `of` has been worked out
  std::string typed;
  SourceText of;
  Audience audience;
  Origin origin = Origin::published;
  std::string heading;  // unless [stats] gives one
  bool print = true;

  static constexpr std::string_view noun = "stat";
  std::vector<std::string> names() const { return {id}; }
  static void parts(auto& self, PartWalk& walk) {
    walk.link(Tie::hides_with, kinds::stat, self.id, self.span);
  }
};
using Stats = std::vector<Stat>;

struct Figure {
  std::string name;
  Rational weight = 1;
  Stats stats;

  std::vector<std::string> names() const { return {name}; }
  static void parts(auto& self, PartWalk& walk) { walk.parts(self.stats); }
};

struct Track : Item {
  enum class Per { unit, figure, game };
  enum class Shape { box, circle, strip };

  // A row of values under the boxes: a list, or steps that read each box's `value`.
  struct Linked {
    Prose title;
    std::vector<std::string> values;
    SourceText of;
    Prose label;  // like `of`, it reads `value`
    Span span;
  };

  Per per = Per::unit;
  Shape shape = Shape::box;
  SourceText boxes;                 // steps that give how many, or else:
  SourceText from, to, step;        // steps that number them, or else:
  std::vector<lang::Value> values;  // what each box shows
  int group = 0;
  std::vector<Linked> linked;
  bool arrivals = false;  // it pictures the counters that come on in each turn
};

// An ability as something has it: "Tough(3)". In a kit that defines none, it is only a name.
struct AbilityUse {
  Name ability;
  std::string name;  // as written
  Stats inputs;
  Audience audience;
  Span span;

  static constexpr std::string_view noun = "ability";
  std::vector<std::string> names() const { return {ability ? ability.id : name}; }
  static void parts(auto& self, PartWalk& walk) { walk.link(Tie::hides_with, kinds::ability, self.ability); }
};

// Likewise "2 x Repeater".
struct WeaponUse {
  Name weapon;
  std::string name;
  std::optional<int> count;
  Audience audience;
  Span span;

  static constexpr std::string_view noun = "weapon";
  std::vector<std::string> names() const { return {weapon ? weapon.id : name}; }
  static void parts(auto& self, PartWalk& walk) { walk.link(Tie::hides_with, kinds::weapon, self.weapon); }
};

struct Equipment {
  std::vector<WeaponUse> weapons;
  std::vector<AbilityUse> abilities;

  bool empty() const { return weapons.empty() && abilities.empty(); }
  static void parts(auto& self, PartWalk& walk) {
    walk.parts(self.weapons);
    walk.parts(self.abilities);
  }
  // For what would be a riddle if any of them were hidden.
  void tie(Tie how, PartWalk& walk) const {
    for (const WeaponUse& use : weapons) walk.link(how, kinds::weapon, use.weapon);
    for (const AbilityUse& use : abilities) walk.link(how, kinds::ability, use.ability);
  }
};

// An upgrade that a roster may take.
struct Option {
  std::string id;
  Span span;
  Audience audience;
  Prose title;
  Equipment removes, adds;
  int figures = 0;
  Stats stats;
  Rational points = 0;
  int max = 1;

  static constexpr std::string_view noun = "option";
  std::vector<std::string> names() const { return {id, title.words()}; }
  static void parts(auto& self, PartWalk& walk) {
    self.removes.tie(Tie::hides_with, walk);
    self.adds.tie(Tie::hides_with, walk);
    walk.parts(self.stats);
  }
};

struct TakenOption {
  Option option;
  int times = 1;
};

// What an army builder's roster says of a unit, or of the whole army. All its text is plain.
struct Imported {
  struct Entry : input::ListedProfile {
    bool is_shared = false;   // other units have it too, so that words of any length need print only once
    bool is_of_body = false;  // named for the unit or one of its models
  };

  std::vector<std::string> choices;  // a line for each kind of model, or each option
  std::vector<Entry> entries;        // each once
  std::vector<std::string> notes;
  bool has_marks = false;
  Digest digest;
};

// A unit type is a Unit with no side. A unit starts as a copy of its type.
struct Unit : Item {
  Name type;
  Name side;
  Name player;
  Name faction;
  Name symbol;
  std::vector<std::string> formation;  // from the largest down
  std::vector<std::string> keywords;
  Equipment equipment;
  std::vector<Option> options;  // that a type offers
  std::vector<TakenOption> taken;
  std::shared_ptr<const Imported> imported;
  std::string group;  // for a copy that `count` or `names` made: the id that it was written under
  std::string group_title;
  int number = 1;            // among those copies
  bool is_numbered = false;  // whether its title is that of its group, with its number
  std::vector<Figure> figures;
  Rational points = 0;
  Rational points_each = 0;
  Stats stats;
  std::vector<Name> tracks;
  Prose text;  // on its sheet
  Prose card;
  // Its `weapons`, `abilities` and `keywords` as steps read them, once a view has worked those out.
  std::vector<std::pair<std::string, lang::Value>> lists;

  // A stat called `points` is its cost, if it has no other.
  const Stat* points_stat() const;
  Rational total_points() const;
  Rational strength() const;

  static constexpr std::string_view noun = "unit";
  std::vector<std::string> names() const { return {group.empty() ? id : group}; }
  static void parts(auto& self, PartWalk& walk) {
    walk.link(Tie::needs, kinds::unit_type, self.type);
    walk.link(Tie::uses, kinds::faction, self.faction);
    walk.link(Tie::uses, kinds::player, self.player);
    Equipment::parts(self.equipment, walk);
    walk.parts(self.options);
    for (const TakenOption& upgrade : self.taken) upgrade.option.adds.tie(Tie::needs, walk);
    walk.link(Tie::needs, kinds::side, self.side);
    walk.parts(self.stats);
    walk.parts(self.figures);
    walk.names(self.tracks, kinds::track);
  }
};

struct ForceTotals {
  size_t units = 0;
  size_t figures = 0;
  Rational points = 0;

  void add(const Unit& unit);
};

ForceTotals totals_of(ItemRange<Unit> units, std::string_view side);

}  // namespace muster::game

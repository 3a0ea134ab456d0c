// What a kit holds, for an editor to list, complete and explain.
#pragma once

#include "page/page.h"
#include "view/view.h"

namespace muster::engine {

// One input of a procedure.
struct InputOutline {
  struct Modifier {
    lang::Modifier rule;
    std::string label;
  };

  std::string name;
  std::vector<lang::Value> values;  // those that it declares, unless they are very many
  std::vector<Modifier> modifiers;  // if it takes a list of these
};

struct ItemOutline {
  const game::Kind* kind = nullptr;
  std::string id, title, note;
  Span span;
  std::string value;                 // of a constant, as steps would write it
  std::vector<InputOutline> inputs;  // of a procedure
  std::vector<std::string> members;  // a modifier set's entries, or a table's fields
};

struct AudienceOutline {
  game::Viewer viewer;
  std::string title;
};

struct Outline {
  std::string title, subtitle;
  std::vector<AudienceOutline> audiences;  // the public first, and the umpire last
  std::vector<ItemOutline> items;          // those that have ids
};

Outline outline_of(view::View& umpire, const game::Game& whole);

// What the roll along one side of a table does.
struct AxisOutline {
  std::vector<std::pair<std::string, Rational>> chances;  // of each key, as it was typed
  std::vector<lang::Value> gaps;                          // the results that no key covers
  Rational chance_of_gaps = 0;
};

// Nothing if there is no such table, or no sound roll along that side.
std::optional<AxisOutline> axis_outline(view::View& umpire, const std::string& id, lang::Along along);

// A roster, and what it may be chosen from.
struct RosterOutline {
  std::vector<game::Unit> types;
  std::optional<game::Roster> roster;  // unless it could not be read
};

// With no faction, every type may be chosen.
RosterOutline roster_outline(const view::View& umpire, const std::string& id, const std::string& faction);

// A map for an editor to lay its handles over.
struct MapOutline {
  struct Feature {
    game::Feature feature;
    std::vector<game::MapPoint> shape;  // what it covers or its line, as drawn; empty for a marker
  };

  game::Surface surface;
  std::vector<Feature> features;
  std::shared_ptr<const page::Volume> ground;  // one page, which the map fills exactly
};

}  // namespace muster::engine

// What a kit holds, for an editor to list, complete and explain.
#pragma once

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

}  // namespace muster::engine

// Play aids: what one audience prints. Each kind has a maker, defined in its own file and listed in makers.h.
#pragma once

#include <span>

#include "doc/document.h"
#include "view/view.h"

namespace muster::aids {

namespace kinds = game::kinds;

class Composer;

// Whose packs hold an aid, unless the kit chooses. Each takes in those before it.
enum class Packed { for_nobody, for_public, for_umpire, for_players };

struct Aid {
  doc::Document document;
  // Other settings of the same content, each used only if it fits on fewer pages than those before it.
  std::vector<doc::Document> alternatives;
  std::string title;  // without the kit's: "Quick reference"
  Packed packed = Packed::for_players;
};

// An aid that an audience may have.
struct Plan {
  std::string stem;     // of its file: "deck-activation"
  std::string subject;  // the id of the item that it is made from, if there is one
  // A pure function of what it reads through the composer. Gives nothing if there is nothing to print.
  std::optional<Aid> (*compose)(Composer& composer, const std::string& subject) = nullptr;
};
using Plans = std::vector<Plan>;

struct Maker {
  enum class Stock { paper, card };

  std::string_view kind;  // as the manifest gives it; several makers may share one
  // What may belong in the viewer's own folder. It runs after every edit, so it only looks and never
  // composes.
  Plans (*plan)(const view::View& view) = nullptr;
  Stock stock = Stock::paper;
  bool reads_catalogue = false;  // its aids list those made before them
  // An audience's own aid is whole, and so stands in a pack for the public one of the same name and subject.
  bool restates = false;
  bool opens_pack = false;  // its aid is the cover of a pack, and no file of its own
};

// An aid that has been found to have content.
struct Entry {
  const Maker* maker = nullptr;
  std::string audience, stem, subject;
};
using Catalogue = std::vector<Entry>;

// In the order of a pack.
std::span<const Maker* const> all_makers();

}  // namespace muster::aids

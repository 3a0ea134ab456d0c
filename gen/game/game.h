// The typed model of a kit.
#pragma once

#include <map>

#include "game/armies.h"
#include "game/diagrams.h"
#include "game/mechanics.h"
#include "game/pieces.h"
#include "game/words.h"
#include "host/files.h"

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
  bool is_plain = false;

  static void parts(auto& self, PartWalk& walk) { walk.parts(self.blocks); }
};

namespace kinds {
extern const KindOf<Rule> rule;
extern const KindOf<Ruling> ruling;
extern const KindOf<Reference> reference;
}  // namespace kinds

// Words that must be on no page of anyone outside the audience.
struct SecretWords {
  std::vector<SourceText> words;
  Audience audience;
};

// A finished picture, or else one that is made from the kit with whatever art is named.
struct Cover {
  SourceText picture;
  SourceText image;
  Name map, icon;
  Span span;
};

// What one audience's pack holds: kinds of aid, and the stems of files.
struct PackChoice {
  Name audience;  // or `players`, for every side and player that has none of its own
  std::vector<Name> parts;
};
inline constexpr std::string_view every_player = "players";

struct Kit {
  enum class Numbering { sections, cases, none };
  enum class Marks { text, everywhere, none };

  Span span;
  std::string title;
  Prose subtitle, author, credit, blurb;
  Prose players, time, table;
  std::string language = "en";
  SourceText theme, paper;
  Units units = Units::inches;
  int columns = 2;
  bool booklet = false;
  std::optional<Numbering> numbering;
  Marks marks = Marks::text;
  bool index = false;
  std::optional<Cover> cover, back_cover;
  SourceText background;  // a colour, or one of the pictures
  std::vector<PackChoice> packs;
};

struct Picture {
  host::Bytes bytes;
  Span span;  // where the kit first names it
};

struct Game : Items {
  Kit kit;
  Words words;
  std::vector<SecretWords> secrets;
  std::map<std::string, Picture> pictures;  // by the path as typed
  // Ids whose definitions could not be read at all. Their faults are reported, so their users stay silent.
  std::vector<std::string> lost;
  bool house_rules = false;  // whether overlays or settings changed it
  Digest digest;             // of all the above, but not of the items
};

// The public first, then the sides, the players and the umpire.
std::vector<Viewer> viewers_of(ItemRange<Side> sides, ItemRange<Player> players);
inline std::vector<Viewer> viewers_of(const Items& items) {
  return viewers_of(items.all(kinds::side), items.all(kinds::player));
}

}  // namespace muster::game

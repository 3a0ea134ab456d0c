// What every play aid is made with.
#pragma once

#include <map>

#include "aids/aid.h"

namespace muster::aids {

// What the aids of one kit share.
struct Studio {
  const theme::Theme& theme;
  const game::Game& public_game;  // to tell what an audience's own files must add
  std::map<std::string, page::Asset> pictures;
  size_t characters = 0;  // composed so far, as a measure of the memory and time that layout will need
};

// How an item that is shown among other things names itself.
enum class Titling { heading, subheading, caption, none };

// Makes the content of one document for one audience. It sees the game only through that audience's view.
class Composer {
 public:
  Composer(Studio& studio, check::View& view) : studio_(studio), view_(view) {}

  check::View& view() const { return view_; }
  const game::Game& game() const { return view_.game(); }
  const game::Game& public_game() const { return studio_.public_game; }
  const game::Words& words() const { return game().words; }
  const theme::Theme& theme() const { return studio_.theme; }
  const theme::Palette& colours() const { return studio_.theme.colours; }

  doc::Colour accent() const;
  doc::Colour colour_of_side(const std::string& side) const;
  // The colour that the author wrote, or `otherwise` if there is none.
  doc::Colour colour(const SourceText& written, doc::Colour otherwise) const;
  page::Asset picture(const std::string& path, const Span& span);

  // Prose on one line, or with a line for each paragraph.
  doc::Text text(const game::Prose& prose, const check::Scope& scope = {});
  doc::Blocks blocks(const game::Prose& prose, const check::Scope& scope = {});
  // An item's title, without or with the mark of its origin.
  doc::Text name(const game::Item& item);
  doc::Text title(const game::Item& item) { return name(item) + mark(item.origin); }
  doc::Text mark(game::Origin origin);
  std::string names_of(const game::Audience& audience) const;
  // A value as a reader should see it: no ids, no code, no raw true.
  std::string value(const lang::Value& value, const std::string& typed = {}) const;

  // Counts content against the kit's limit, and throws `limit` past it.
  void spend(size_t characters, const Span& place);
  // An aid with its names, footer and colour filled in. Call it last, so that the footer explains every mark.
  Aid finish(Kind kind, std::string stem, const std::string& label, const game::Item* item,
             doc::Document document);

  // Gives an item's anchor the first time that it is shown, and nothing after that.
  std::string claim_anchor(game::Kind kind, const game::Item& item);
  bool has_shown(const game::Item& item) const { return shown_.contains(&item); }

  // How blocks() treats what it meets.
  struct Manner {
    Titling titling = Titling::subheading;
    int heading_level = 1;  // of the heading above the prose
    std::string heading;    // its words: an item of the same name need not repeat them
    game::Origin heading_origin = game::Origin::published;  // of that item, for the heading to be marked with
    bool marks = true;
    std::function<bool(game::Kind, const game::Item&)>
        has_page;                                    // whether a link's target is in this document
    std::function<std::string(int)> number_heading;  // for listed headings of a level
  };
  Manner manner;
  int shows_open = 0;  // how deeply {{ show }} is nested

 private:
  std::string audience_name() const;

  Studio& studio_;
  check::View& view_;
  std::set<game::Origin> marks_used_;
  std::set<const game::Item*> shown_;
};

std::string anchor_of(game::Kind kind, const game::Item& item);
// One of the kit's words, with its {} filled.
std::string filled(const std::string& word, const std::string& value);
// Text that may be an id: "hard_cover" is "hard cover".
std::string readable(const std::string& text);
void append(doc::Blocks& to, doc::Blocks more);

}  // namespace muster::aids

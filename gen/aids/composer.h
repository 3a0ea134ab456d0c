// What every play aid is made with.
#pragma once

#include <map>

#include "aids/aid.h"
#include "aids/index.h"

namespace muster::aids {

// What the aids of one kit share.
struct Supplies {
  const theme::Theme& theme;
  const std::map<std::string, page::Asset>& pictures;  // by the path as typed
  const Catalogue& catalogue;                          // only for makers that say that they read it
  // Content is counted in characters, as a measure of the memory and time that layout will need.
  size_t characters_left = 0;
  std::function<std::optional<Size>(const page::Asset&)> natural_size;
  std::function<Size(const doc::TextBox&, const std::string& language)> measure;
};

// How an item that is shown among other things names itself.
enum class Titling { heading, subheading, caption, none };

// Makes the content of one document for one audience. It sees the game only through that audience's view.
class Composer {
 public:
  Composer(const Supplies& supplies, view::View& view) : supplies_(supplies), view_(view) {
    context.marks = kit().marks == game::Kit::Marks::everywhere;
  }

  view::View& view() const { return view_; }
  const game::Kit& kit() const { return view_.kit(); }
  const game::Words& words() const { return view_.words(); }
  const theme::Theme& theme() const { return supplies_.theme; }
  const theme::Palette& colours() const { return supplies_.theme.colours; }
  const Catalogue& catalogue() const { return supplies_.catalogue; }

  doc::Colour accent() const;
  doc::Colour colour_of_side(const std::string& side) const;
  doc::Colour colour_of_faction(const std::string& faction) const;
  // Its side's, or else its faction's.
  doc::Colour colour_of(const game::Unit& unit) const;
  // The colour that the author wrote, or `otherwise` if there is none.
  doc::Colour colour(const SourceText& written, doc::Colour otherwise) const;
  page::Asset picture(const std::string& path) const;
  std::optional<Size> natural_size(const page::Asset& picture) const {
    return supplies_.natural_size(picture);
  }
  // What a box's content takes at the box's width, for a drawing at true size.
  Size measure(const doc::TextBox& box) const { return supplies_.measure(box, kit().language); }

  // Every icon's name passes through this, which notes the credit that the page then owes. Gives that credit.
  std::string use_icon(const game::Name& name);
  const std::set<std::string>& credits() const { return credits_; }

  // Prose on one line, or with a line for each paragraph.
  doc::Text text(const game::Prose& prose, const view::Scope& scope = {});
  doc::Blocks blocks(const game::Prose& prose, const view::Scope& scope = {});
  // An item's title, without or with the mark of its origin, if the kit has marks on titles.
  doc::Text name(const game::Item& item);
  doc::Text title(const game::Item& item) { return name(item) + title_mark(item.origin); }
  doc::Text mark(game::Origin origin);
  doc::Text title_mark(game::Origin origin) {
    return kit().marks == game::Kit::Marks::everywhere ? mark(origin) : doc::Text();
  }
  // What the mark of a title would have said, where titles have none: "‡ Invented".
  doc::Text origin_note(game::Origin origin);
  std::string names_of(const game::Audience& audience) const;
  // A value as a reader should see it: no ids, no code, no raw true.
  std::string value(const lang::Value& value, const std::string& typed = {}) const;

  // Counts content against the kit's limit, and throws `limit` past it.
  void spend(size_t characters, const Span& place);
  size_t spent() const { return spent_; }
  // An aid with its names, footer and colour filled in. Call it last, so that the footer explains every mark.
  Aid finish(const std::string& label, const game::Item* item, doc::Document document);

  // Gives an item's anchor the first time that it is shown, and nothing after that.
  std::string claim_anchor(const game::Item& item);
  std::string new_anchor() { return "place " + std::to_string(++anchors_); }
  bool has_shown(const game::Item& item) const { return shown_.contains(&item); }

  // How blocks() treats what it meets.
  struct ProseContext {
    Titling titling = Titling::subheading;
    int heading_level = 1;  // of the heading above the prose
    std::string heading;    // its words: an item of the same name need not repeat them
    game::Origin heading_origin = game::Origin::published;  // of that item, for the heading to be marked with
    bool marks = false;
    bool is_book = false;        // its footer names no readers
    bool is_rulebook = false;    // the headings of its rules are numbered and listed
    std::string last_heading;    // whose words serve for a figure that has no title
    bool shows_several = false;  // so that the heading above cannot stand for a rule's title
    // Whether a link's target is in this document. Only one with this has page references.
    std::function<bool(const game::Item&)> has_page;
  };
  ProseContext context;
  IndexTerms terms;
  int shows_open = 0;  // how deeply {{ show }} is nested

 private:
  std::string audience_name() const;

  const Supplies& supplies_;
  view::View& view_;
  std::set<game::Origin> marks_used_;
  std::set<std::string> credits_;
  std::set<const game::Item*> shown_;
  size_t spent_ = 0, anchors_ = 0;
};

std::string anchor_of(const game::Item& item);
// One of the kit's words, with its {} filled.
std::string filled(const std::string& word, const std::string& value);
// Text that may be an id: "hard_cover" is "hard cover".
std::string readable(const std::string& text);
// The blocks, with a bold title that runs into their first words.
doc::Blocks run_in(doc::Text title, doc::Blocks blocks);
void append(doc::Blocks& to, doc::Blocks more);

}  // namespace muster::aids

// A web page as it is being written.
#pragma once

#include <map>

#include "html/html.h"
#include "output/inline_svg.h"

namespace muster::html {

// Safe within an element or a quoted attribute. Control characters are left out.
std::string escaped(std::string_view text);
// ` name="value"`
std::string attribute(std::string_view name, std::string_view value);
// The colour, darkened or lightened until small text in it can be read on the ground.
doc::Colour readable_on(doc::Colour ground, doc::Colour ink);

// All that the kit says goes in through text() or label(), which escape it and keep it for the check of
// secret words. Ids are serial numbers, so they tell nothing.
class Markup {
 public:
  explicit Markup(const Site& site) : site_(site) {}

  const Site& site() const { return site_; }
  const doc::Document& document() const { return *site_.documents[document_]; }
  void begin_document(size_t index) { document_ = index; }

  Markup& operator<<(std::string_view markup);
  void text(std::string_view words);
  // An attribute that holds the kit's words.
  std::string label(std::string_view name, std::string_view words);
  // Keeps the words on either side from running together in that check.
  void part_words() { words_ += ' '; }

  // Gives the id of a new place, to which links to `anchor` will lead. `number` stands for its page number.
  std::string place(const std::string& anchor, const std::string& number = {});
  // A link leads to the anchor in this document, or else in the first that has it. Without one it is plain
  // text.
  void link(const std::string& anchor, bool is_term, const std::function<void()>& write_label);
  void number_of(const std::string& anchor);

  output::InlineSvg& svg() { return svg_; }
  // All that has been written since the last call, with its links settled. Call it after the last place().
  std::string take();
  std::string take_words() { return std::move(words_); }

 private:
  struct Place {
    size_t document = 0;
    std::string id, number;
  };
  // What must wait until every place is known.
  struct Gap {
    enum class Kind { link, term, end, number };

    Kind kind = Kind::link;
    size_t at = 0, document = 0;
    std::string anchor;
  };

  const Place* find(const Gap& gap) const;

  const Site& site_;
  size_t document_ = 0, ids_ = 0;
  std::string out_, words_;
  std::map<std::string, std::vector<Place>> places_;
  std::vector<Gap> gaps_;
  output::InlineSvg svg_;
};

}  // namespace muster::html

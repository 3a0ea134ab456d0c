// The surroundings in which content is set.
#pragma once

#include <set>

#include "doc/document.h"
#include "layout/resources.h"
#include "layout/slice.h"
#include "layout/sources.h"

namespace muster::layout {

using page::Colour;
using theme::Align;
using theme::Style;

// Rounding must not turn a perfect fit into an overflow.
inline constexpr Length tolerance = 0.01_pt;
inline constexpr size_t most_pages = 10'000, most_printed_things = 50'000;

// What lasts while one document is laid out.
struct Context {
  Context(const Resources& shared, const doc::Document& subject);

  const std::string& anchor_of(const doc::Heading& heading) const;
  // A link to an anchor that the document lacks is plain text.
  bool can_follow(std::string_view link) const {
    return !link.starts_with('#') || anchors.contains(link.substr(1));
  }
  // As it prints, by the pass before. Sets `read_page_numbers`.
  std::string page_number_of(const std::string& anchor);
  // Whether a reference need not be worded. Notes it in `references`.
  bool is_on_its_own_page(const doc::Run& reference);

  const Resources& resources;
  const doc::Document& document;
  std::shared_ptr<text::Shaper> shaper;
  bool right_to_left;
  std::vector<const doc::Heading*> headings;                   // that are listed, in order
  std::map<const doc::Heading*, std::string> heading_anchors;  // of those that were given none
  std::set<std::string, std::less<>> anchors;
  std::map<std::string, size_t, std::less<>> page_numbers;  // by anchor, from the pass before
  bool read_page_numbers = false;
  std::map<std::string, std::string> references;  // the anchor of each one's target, by its own
  std::set<std::string> near_references;          // those that were on their target's page
  Size page;                                      // of a flow
  size_t boxes = 0;                               // in all tracks
  Sources sources;
  Sources* block_sources = nullptr;  // in their place, while a block is set to be remembered
};

// Passed down by value, and changed by whatever narrows or restyles its content.
struct Setting {
  Context* context = nullptr;
  Diagnostics* diagnostics = nullptr;
  Length width;
  Length height;      // of a whole column
  Length wide_width;  // of all the columns, where content may span them
  const Style* style = nullptr;
  Colour accent;
  double scale = 1;
  Length floor = theme::smallest_text;
  Length air;  // added to each table row, to fill a page
  std::optional<Align> align;
  std::optional<Colour> ink;
  bool bold = false;
  bool* splits_word = nullptr;  // in a text box: set where a word is too long even at the floor
  std::shared_ptr<const page::Element> element;  // that its text belongs to
  bool is_in_flow = false;                       // it is in no box, so it may reach the edges of the page

  static Setting of(Context& context, Diagnostics& diagnostics, Size room);

  const theme::Theme& theme() const { return context->resources.theme; }
  Length text_size() const { return std::max(style->size * scale, floor); }
  Colour text_colour() const { return ink ? *ink : theme().resolve(style->colour, accent); }
  // Where something `extent` wide starts, if it is `indent` from the side at which lines begin.
  Length from_start(Length indent, Length extent) const {
    return context->right_to_left ? width - indent - extent : indent;
  }
  // Where something `extent` wide starts, to be aligned so.
  Length aligned(Align alignment, Length extent) const;

  page::SourceId source_of(const Span& span) const;

  // For the content of a new element.
  Setting within(page::Role role, int level = 0) const;
  Setting styled(std::string_view style_name) const;
  Setting narrowed(Length new_width) const;
  Setting widened() const { return narrowed(wide_width); }
  Setting reporting_to(Diagnostics& other) const;
};

// The least width that content can take, the least at which it reads well, and all that it could use.
struct Widths {
  Length least, comfortable, natural;

  void include(const Widths& other);
  Widths plus(Length extra) const { return {least + extra, comfortable + extra, natural + extra}; }
};

}  // namespace muster::layout

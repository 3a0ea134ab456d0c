// Markdown within a line, and its placeholders, as text.
#pragma once

#include <span>

#include "aids/composer.h"
#include "aids/quotes.h"

namespace muster::aids {

class LineWriter {
 public:
  LineWriter(Composer& composer, const view::Scope& scope)
      : composer_(composer), view_(composer.view()), scope_(scope), quotes_(composer.kit().language) {}

  doc::Text line(std::span<const input::Markup> nodes);
  // A cell's pictures may be taller than its text.
  doc::Text cell(const input::Markup& node);
  // Any blocks, with a line for each paragraph, item or row.
  doc::Text lines(const input::Markup& parent);
  // Gives the text any places for the index that still wait for words to stand at.
  void settle_anchors(doc::Text& text);
  static doc::Text code(const input::Markup& node);

 private:
  doc::Text inlines(std::span<const input::Markup> nodes);
  doc::Text run(const input::Markup& node);
  doc::Text words(const SourceText& source);
  doc::Text take_mark();
  doc::Text link(const input::Markup& node);
  doc::Text reference(doc::Text label, const std::string& anchor, const std::string& number, bool is_here);
  doc::Text picture(const input::Markup& node);
  doc::Text fill(const input::Markup& node);
  doc::Text field(const view::Binding& binding, const Span& place);
  std::optional<std::string> in_letters(const SourceText& steps) const;
  doc::Text value(const SourceText& steps);
  doc::Text figure(const view::Placeholder& placeholder);
  doc::Text die(const SourceText& argument);
  doc::Text pointer(const view::Placeholder& placeholder);
  void note_term(const SourceText& term);

  Composer& composer_;
  view::View& view_;
  const view::Scope& scope_;
  Quotes quotes_;
  bool is_in_cell_ = false;
  std::vector<const view::Binding*> open_fields_;
  std::vector<std::string> pending_anchors_;
  bool follows_space_ = true, skips_space_ = false;  // so that a term for the index leaves no gap
  game::Origin pending_mark_ = game::Origin::published;
};

// Whether they have more than pictures and spaces.
bool has_words(std::span<const input::Markup> nodes);

}  // namespace muster::aids

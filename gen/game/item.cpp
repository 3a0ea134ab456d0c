#include "game/item.h"

#include <algorithm>

#include "base/strings.h"

namespace muster::game {

Prose Prose::markdown(const SourceText& source, input::Dialect dialect, Diagnostics* warnings) {
  Prose prose;
  Diagnostics unheard;
  prose.markup_ = std::make_shared<const input::Markup>(
      input::parse_markdown(source, dialect, warnings != nullptr ? *warnings : unheard));
  prose.is_markdown_ = true;
  return prose;
}

Prose Prose::plain(const SourceText& source) {
  Prose prose;
  prose.markup_ = std::make_shared<const input::Markup>(input::parse_plain(source));
  return prose;
}

Prose Prose::literal(const SourceText& source) {
  using Kind = input::Markup::Kind;
  const SourceText place("", source.span());
  Prose prose;
  prose.markup_ = std::make_shared<const input::Markup>(input::Markup{
      .source = place,
      .children = {{.kind = Kind::paragraph, .source = place, .children = {{Kind::text, source}}}}});
  return prose;
}

const input::Markup& Prose::markup() const {
  static const input::Markup nothing;
  return markup_ ? *markup_ : nothing;
}

std::string Prose::words() const {
  std::string words;
  markup().walk([&](const input::Markup& node) {
    const bool parts_words =
        node.kind == input::Markup::Kind::paragraph || node.kind == input::Markup::Kind::line_break;
    if (parts_words && !words.empty()) words += ' ';
    if (node.kind == input::Markup::Kind::text) words += node.source.text();
    if (node.kind == input::Markup::Kind::placeholder) words += "{{ " + node.source.text() + " }}";
  });
  return words;
}

bool Prose::has_placeholder() const {
  bool found = false;
  markup().walk(
      [&](const input::Markup& node) { found = found || node.kind == input::Markup::Kind::placeholder; });
  return found;
}

Digest Audience::digest() const {
  Digest digest = Digest::of(ids.size());
  for (const std::string& id : ids) digest.add(id);
  return digest;
}

bool Viewer::sees(const Audience& audience) const {
  const auto is_named = [&](const std::string& named) { return named == id || named == side; };
  return audience.is_everyone() || is_umpire() || std::ranges::any_of(audience.ids, is_named);
}

std::string Item::name() const { return title.empty() ? title_from_id(id) : title.words(); }

bool Item::covers(const Span& place) const {
  return std::ranges::any_of(extents, [&](const Span& extent) {
    return extent.file == place.file && extent.begin <= place.begin && place.begin <= extent.end;
  });
}

}  // namespace muster::game

#include "aids/designers_notes.h"

#include <algorithm>

namespace muster::aids {
namespace {

bool is_noted(const game::Item& item) {
  return item.origin != game::Origin::published || item.is(kinds::ruling) || !item.accepts.empty();
}

bool may_have_notes(const game::Viewer& viewer, const game::Item& item) {
  const game::Unit* unit = item.as(kinds::unit);
  const bool is_later_copy = unit != nullptr && unit->number > 1;
  return item.is(kinds::modifiers) || ((item.print || item.is(kinds::stat) || item.is(kinds::example)) &&
                                       viewer.owns(item.audience) && is_noted(item) && !is_later_copy);
}

// The viewer's own items and modifiers, with the author's [[rulings]] first.
std::vector<const game::Item*> noted_items(const view::View& view) {
  std::vector<const game::Item*> items;
  for (const game::Item* item : view.select(nullptr, may_have_notes)) {
    const bool is_own = view.viewer().owns(item->audience);
    if (is_own) items.push_back(item);
    if (const game::ModifierSet* set = item->as(kinds::modifiers)) {
      for (const game::Item& entry : set->entries) {
        if (is_own || view.viewer().owns(entry.audience)) items.push_back(&entry);
      }
    }
  }
  std::stable_partition(items.begin(), items.end(),
                        [](const game::Item* item) { return item->is(kinds::ruling); });
  return items;
}

// The note's first paragraph runs on from a bold lead.
doc::Blocks led_note(Composer& composer, doc::Text lead, const game::Prose& note) {
  doc::Blocks blocks = composer.blocks(note);
  if (lead.empty()) return blocks;
  if (blocks.empty() || !std::holds_alternative<doc::Paragraph>(blocks.front().kind()))
    blocks.insert(blocks.begin(), doc::Paragraph{});
  doc::Text& text = std::get<doc::Paragraph>(blocks.front().kind()).text;
  const std::string words = doc::plain_text(lead);
  text = doc::bold(std::move(lead) + (words.ends_with('?') || words.ends_with('.') ? "" : ".")) + " " +
         std::move(text);
  return blocks;
}

doc::Blocks note_on(Composer& composer, const game::Item& item) {
  doc::Text lead = composer.name(item);
  if (const game::Constant* constant = item.as(kinds::constant))
    lead += ": " + composer.value(constant->value, constant->typed);
  doc::Blocks blocks = led_note(composer, std::move(lead), item.note);
  if (!item.is(kinds::ruling)) return blocks;
  return {doc::Section{.content = std::move(blocks), .anchor = composer.claim_anchor(item)}};
}

}  // namespace

doc::Blocks designers_notes(Composer& composer) {
  std::map<game::Origin, doc::Blocks> by_origin;
  doc::Blocks accepted;
  const bool marks = std::exchange(composer.context.marks, false);
  for (const game::Item* noted : noted_items(composer.view())) {
    const game::Item& item = *noted;
    if (item.origin != game::Origin::published || item.is(kinds::ruling))
      append(by_origin[item.origin], note_on(composer, item));
    for (const game::Acceptance& acceptance : item.accepts)
      append(accepted, led_note(composer, composer.name(item), acceptance.reason));
  }
  composer.context.marks = marks;
  doc::Blocks notes = std::move(by_origin[game::Origin::published]);
  const auto add = [&](const std::string& title, game::Origin origin, doc::Blocks blocks) {
    if (blocks.empty()) return;
    notes.emplace_back(doc::Heading{.text = title + composer.mark(origin), .level = 2, .listed = false});
    append(notes, std::move(blocks));
  };
  add(composer.words().rulings, game::Origin::ruling, std::move(by_origin[game::Origin::ruling]));
  add(composer.words().inventions, game::Origin::invented, std::move(by_origin[game::Origin::invented]));
  add(composer.words().accepted, game::Origin::published, std::move(accepted));
  return notes;
}

}  // namespace muster::aids

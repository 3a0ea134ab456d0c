#include "aids/designers_notes.h"

#include <algorithm>

namespace muster::aids {
namespace {

// The viewer's own items and modifiers, with the author's [[rulings]] first.
std::vector<check::Target> noted_items(const Composer& composer) {
  std::vector<check::Target> items;
  composer.game().for_each_item([&](game::Kind kind, const game::Item& item) {
    const bool is_later_copy = kind == game::Kind::unit && static_cast<const game::Unit&>(item).number > 1;
    if (composer.view().owns(item.audience) && !is_later_copy) items.push_back({kind, &item});
    if (kind != game::Kind::modifiers) return;
    for (const game::Item& entry : static_cast<const game::ModifierSet&>(item).entries) {
      if (composer.view().owns(item.audience) || composer.view().owns(entry.audience))
        items.push_back({kind, &entry});
    }
  });
  std::stable_partition(items.begin(), items.end(),
                        [](const check::Target& target) { return target.kind == game::Kind::ruling; });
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

doc::Blocks note_on(Composer& composer, const check::Target& target) {
  doc::Text lead = composer.name(*target.item);
  if (target.kind == game::Kind::constant) {
    const auto& constant = static_cast<const game::Constant&>(*target.item);
    lead += ": " + composer.value(constant.value, constant.typed);
  }
  doc::Blocks blocks = led_note(composer, std::move(lead), target.item->note);
  if (target.kind != game::Kind::ruling) return blocks;
  return {
      doc::Section{.content = std::move(blocks), .anchor = composer.claim_anchor(target.kind, *target.item)}};
}

}  // namespace

doc::Blocks designers_notes(Composer& composer) {
  std::map<game::Origin, doc::Blocks> by_origin;
  doc::Blocks accepted;
  const bool marks = std::exchange(composer.manner.marks, false);
  for (const check::Target& target : noted_items(composer)) {
    const game::Item& item = *target.item;
    if (item.origin != game::Origin::published || target.kind == game::Kind::ruling)
      append(by_origin[item.origin], note_on(composer, target));
    for (const game::Acceptance& acceptance : item.accepts)
      append(accepted, led_note(composer, composer.name(item), acceptance.reason));
  }
  composer.manner.marks = marks;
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

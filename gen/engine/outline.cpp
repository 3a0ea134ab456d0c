#include "engine/outline.h"

#include "base/strings.h"

namespace muster::engine {
namespace {

InputOutline input_outline(view::View& view, const lang::Axis& axis) {
  constexpr size_t most_values = 500;
  InputOutline input{axis.name};
  if (axis.modifiers != nullptr) {
    const game::ModifierSet& set = *view.get(game::kinds::modifiers, axis.modifiers->id);
    for (size_t i = 0; i < set.entries.size(); ++i)
      input.modifiers.push_back({set.rule.entries[i], set.entries[i].name()});
  } else if (axis.has_values()) {
    const auto list = [&](view::View& asked) { return std::optional(asked.values_along(axis, most_values)); };
    input.values = view.ask(axis.span, list).value_or(std::vector<lang::Value>());
  }
  return input;
}

ItemOutline item_outline(view::View& view, const lang::Library& library, const game::Item& item) {
  ItemOutline outline{item.kind, item.id, item.name(), item.note.words(), item.span};
  if (const auto* constant = item.as(game::kinds::constant))
    outline.value = lang::brief_text(constant->value);
  if (const auto* table = item.as(game::kinds::table)) outline.members = table->rule.fields;
  if (const auto* set = item.as(game::kinds::modifiers)) outline.members = game::ids_of(set->entries);
  if (!item.is(game::kinds::procedure)) return outline;
  for (const lang::Axis& axis : library.inputs_of(item.id))
    outline.inputs.push_back(library.is_usable(item.id) ? input_outline(view, axis)
                                                        : InputOutline{axis.name});
  return outline;
}

std::string audience_title(const game::Game& whole, const game::Viewer& viewer) {
  if (const game::Item* player = whole.get(game::kinds::player, viewer.id)) return player->name();
  if (const game::Item* side = whole.get(game::kinds::side, viewer.id)) return side->name();
  return viewer.is_public() ? whole.words.all_players : whole.words.umpire;
}

}  // namespace

Outline outline_of(view::View& umpire, const game::Game& whole) {
  Outline outline{whole.kit.title, whole.kit.subtitle.words()};
  for (const game::Viewer& viewer : game::viewers_of(whole))
    outline.audiences.push_back({viewer, audience_title(whole, viewer)});
  const lang::Library& library = umpire.library({&game::kinds::procedure});
  whole.for_each_item([&](const game::Item& item) {
    if (!item.id.empty()) outline.items.push_back(item_outline(umpire, library, item));
  });
  return outline;
}

std::optional<AxisOutline> axis_outline(view::View& umpire, const std::string& id, lang::Along along) {
  const game::Table* table = umpire.get(game::kinds::table, id);
  const auto odds = table != nullptr ? umpire.odds_of_roll(*table, along) : std::nullopt;
  if (!odds) return std::nullopt;
  const lang::KeyIndex index(table->rule, along);
  AxisOutline axis;
  for (const lang::Key* key : index.keys()) axis.chances.emplace_back(key->text, 0);
  for (const odds::Outcome& outcome : odds->outcomes) {
    const std::optional<size_t> found = index.find(outcome.value);
    if (!found) axis.gaps.push_back(outcome.value);
    (found ? axis.chances[*found].second : axis.chance_of_gaps) += odds->chance(outcome);
  }
  return axis;
}

RosterOutline roster_outline(const view::View& umpire, const std::string& id, const std::string& faction) {
  RosterOutline outline;
  std::string faction_id = faction;
  for (const game::Faction& other : umpire.all(game::kinds::faction)) {
    if (name_key(other.id) == name_key(faction) || name_key(other.name()) == name_key(faction))
      faction_id = other.id;
  }
  for (const game::Unit& type : umpire.all(game::kinds::unit_type)) {
    if (faction.empty() || !type.faction || type.faction.id == faction_id) outline.types.push_back(type);
  }
  if (const game::Roster* roster = umpire.get(game::kinds::roster, id)) outline.roster = *roster;
  return outline;
}

}  // namespace muster::engine

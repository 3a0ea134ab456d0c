#include "aids/equipment.h"

#include <fmt/format.h>

#include <algorithm>

#include "aids/exhibits.h"
#include "aids/quotes.h"
#include "aids/stats.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

void add_to_list(doc::Text& list, doc::Text item, const char* separator = ", ") {
  if (!item.empty()) list += doc::Text(list.empty() ? "" : separator) + std::move(item);
}

std::string capitals(std::string name) {
  std::ranges::transform(name, name.begin(),
                         [](char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; });
  return name;
}

doc::Text with_inputs(doc::Text name, const std::vector<std::string>& inputs) {
  return inputs.empty() ? name : std::move(name) + ("(" + join(inputs, ", ") + ")");
}

doc::Text ability_name(Composer& composer, const game::AbilityUse& use) {
  const game::Ability* ability = composer.view().get(kinds::ability, use.ability.id);
  if (ability != nullptr && !ability->print) return {};
  std::vector<std::string> inputs;
  for (const game::Stat& input : use.inputs)
    inputs.push_back(curled(composer.value(input.value, input.typed)));
  if (ability == nullptr) return with_inputs({curled(use.name), use.span}, inputs);
  return doc::term(with_inputs(composer.name(*ability), inputs), anchor_of(*ability));
}

doc::Text weapon_name(Composer& composer, const game::WeaponUse& use) {
  const game::Weapon* weapon = composer.view().get(kinds::weapon, use.weapon.id);
  if (weapon != nullptr && !weapon->print) return {};
  return doc::Text(use.count.value_or(1) == 1 ? "" : fmt::format("{}\u00A0×\u00A0", *use.count)) +
         (weapon != nullptr ? composer.title(*weapon) : doc::Text(curled(use.name), use.span));
}

doc::Text weapon_remarks(Composer& composer, const game::Weapon& weapon) {
  doc::Text remarks = ability_names(composer, weapon.abilities);
  for (const std::string& keyword : weapon.keywords)
    add_to_list(remarks, doc::Text(curled(keyword), weapon.span));
  add_to_list(remarks, composer.text(weapon.text, view::scope_of(weapon)), ". ");
  return remarks;
}

doc::Text equipment_names(Composer& composer, const game::Equipment& equipment) {
  doc::Text names = weapon_names(composer, equipment.weapons);
  add_to_list(names, ability_names(composer, equipment.abilities));
  return names;
}

template <typename Visit>
void for_each_equipment(const Units& units, const Visit& visit) {
  for (const game::Unit* unit : units) {
    visit(unit->equipment);
    for (const game::Option& option : unit->options) visit(option.adds);
  }
}

template <typename SomeItem>
void add_once(std::vector<const SomeItem*>& items, const SomeItem* item) {
  if (item != nullptr && item->prints() && std::ranges::count(items, item) == 0) items.push_back(item);
}

}  // namespace

doc::Text ability_names(Composer& composer, const std::vector<game::AbilityUse>& uses) {
  doc::Text names;
  for (const game::AbilityUse& use : uses) add_to_list(names, ability_name(composer, use));
  return names;
}

doc::Text weapon_names(Composer& composer, const std::vector<game::WeaponUse>& uses) {
  doc::Text names;
  for (const game::WeaponUse& use : uses) add_to_list(names, weapon_name(composer, use));
  return names;
}

doc::Blocks weapon_table(Composer& composer, const std::vector<game::WeaponUse>& uses, const Span& span) {
  static const game::Weapon bare;
  std::vector<const game::Weapon*> weapons;
  StatColumns stats;
  doc::Table table{.columns = {{.stretch = 1}}, .header = {{{composer.words().weapon}}}, .span = span};
  for (const game::WeaponUse& use : uses) {
    doc::Text name = weapon_name(composer, use);
    if (name.empty()) continue;
    const game::Weapon* weapon = composer.view().get(kinds::weapon, use.weapon.id);
    stats.add(composer, weapons.emplace_back(weapon != nullptr ? weapon : &bare)->stats);
    table.rows.push_back({{std::move(name)}});
  }
  composer.spend(cell_cost * weapons.size() * (stats.size() + 2), span);
  const auto add_column = [&](doc::Text title, doc::Column column, const auto& cell_of) {
    std::vector<doc::Text> cells;
    for (const game::Weapon* weapon : weapons) cells.push_back(cell_of(*weapon));
    if (std::ranges::all_of(cells, &doc::Text::empty)) return;
    table.columns.push_back(column);
    table.header[0].push_back({std::move(title)});
    for (size_t row = 0; row < cells.size(); ++row) table.rows[row].push_back({std::move(cells[row])});
  };
  for (const game::Stat* stat : stats)
    add_column(stat_title(composer, *stat), {doc::Align::centre},
               [&](const game::Weapon& weapon) { return stat_in(composer, weapon.stats, stat->id); });
  add_column(composer.words().abilities, {.stretch = 1},
             [&](const game::Weapon& weapon) { return weapon_remarks(composer, weapon); });
  return table.rows.empty() ? doc::Blocks() : doc::Blocks{std::move(table)};
}

doc::Blocks ability_texts(Composer& composer, const std::vector<game::AbilityUse>& uses) {
  doc::Blocks blocks;
  doc::Text bare_names;
  for (const game::AbilityUse& use : uses) {
    const game::Ability* ability = composer.view().get(kinds::ability, use.ability.id);
    if (ability == nullptr || ability->text.empty() || !ability->prints() ||
        use.inputs.size() < ability->inputs.size()) {
      add_to_list(bare_names, ability_name(composer, use));
      continue;
    }
    view::Scope scope;
    for (size_t i = 0; i < ability->inputs.size(); ++i)
      scope.push_back({ability->inputs[i], use.inputs[i].value, use.inputs[i].typed});
    append(blocks, run_in(ability_name(composer, use) + composer.mark(ability->origin),
                          composer.blocks(ability->text, scope)));
  }
  if (!bare_names.empty()) blocks.emplace_back(doc::Paragraph{doc::bold(std::move(bare_names))});
  return blocks;
}

doc::Text option_title(Composer& composer, const game::Option& option) {
  if (!option.title.empty()) return composer.text(option.title);
  if (option.adds.empty()) return {title_from_id(option.id), option.span};
  const auto worded = [&](const std::string& word, const game::Equipment& equipment) {
    return doc::Text(filled(word, doc::plain_text(equipment_names(composer, equipment))), option.span);
  };
  if (option.removes.empty()) return worded(composer.words().add, option.adds);
  return equipment_names(composer, option.adds) + " " + worded(composer.words().in_place_of, option.removes);
}

doc::Text upgrade_names(Composer& composer, const game::Unit& unit) {
  doc::Text names;
  for (const auto& [option, times] : unit.taken)
    add_to_list(names, option_title(composer, option) + (times > 1 ? fmt::format(" (×\u00A0{})", times) : ""),
                "; ");
  return names;
}

Weapons weapons_of(const view::View& view, const Units& units) {
  Weapons weapons;
  for_each_equipment(units, [&](const game::Equipment& equipment) {
    for (const game::WeaponUse& use : equipment.weapons)
      add_once(weapons, view.get(kinds::weapon, use.weapon.id));
  });
  return weapons;
}

Abilities abilities_of(const view::View& view, const Units& units) {
  Abilities abilities;
  const auto add = [&](const std::vector<game::AbilityUse>& uses) {
    for (const game::AbilityUse& use : uses) add_once(abilities, view.get(kinds::ability, use.ability.id));
  };
  for_each_equipment(units, [&](const game::Equipment& equipment) { add(equipment.abilities); });
  for (const game::Weapon* weapon : weapons_of(view, units)) add(weapon->abilities);
  return abilities;
}

void sort_by_name(Abilities& abilities) {
  std::ranges::stable_sort(abilities, {},
                           [](const game::Ability* ability) { return name_key(ability->name()); });
}

doc::Blocks glossary(Composer& composer, Abilities abilities) {
  sort_by_name(abilities);
  doc::Blocks blocks;
  for (const game::Ability* ability : abilities) {
    view::Scope scope;
    std::vector<std::string> letters;
    for (const std::string& input : ability->inputs)
      scope.push_back({.name = input,
                       .value = lang::Value::text(letters.emplace_back(capitals(input))),
                       .is_unknown = true});
    doc::Blocks entry = run_in(with_inputs(composer.name(*ability), letters) + composer.mark(ability->origin),
                               composer.blocks(ability->text, scope));
    if (!ability->note.empty() && ability->origin == game::Origin::published)
      entry.emplace_back(doc::Paragraph{composer.text(ability->note), "note"});
    blocks.emplace_back(doc::Section{
        .content = std::move(entry), .keep_whole = true, .anchor = composer.claim_anchor(*ability)});
  }
  return blocks;
}

doc::Blocks armoury(Composer& composer, const Weapons& weapons) {
  if (weapons.empty()) return {};
  std::vector<game::WeaponUse> uses;
  for (const game::Weapon* weapon : weapons) uses.push_back({.weapon = {weapon->id}});
  doc::Blocks blocks = weapon_table(composer, uses, weapons[0]->span);
  auto* table = blocks.empty() ? nullptr : std::get_if<doc::Table>(&blocks.front().kind());
  for (size_t n = 0; n < weapons.size(); ++n) {
    const std::string anchor = composer.claim_anchor(*weapons[n]);
    if (!anchor.empty() && table != nullptr && table->rows.size() == weapons.size())
      table->rows[n].front().text.runs.front().anchors.push_back(anchor);
  }
  return blocks;
}

}  // namespace muster::aids

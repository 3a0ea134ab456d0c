#include "aids/armies.h"

#include <fmt/format.h>

#include <algorithm>

#include "aids/equipment.h"
#include "aids/imported.h"
#include "aids/makers.h"
#include "aids/quotes.h"
#include "base/strings.h"
#include "doc/templates.h"

namespace muster::aids {
namespace {

Units types_of(const view::View& view, const game::Faction& faction) {
  Units types;
  for (const game::Unit& type : view.all(kinds::unit_type)) {
    if (type.faction.id == faction.id && type.prints()) types.push_back(&type);
  }
  return types;
}

Units units_of(const game::Roster& roster) {
  Units units;
  for (const game::Unit& unit : roster.units) units.push_back(&unit);
  return units;
}

// Whether the viewer knows more of it, or of what its units carry, than the public does.
bool needs_own_copy(const view::View& view, const game::Item& item, const Units& units) {
  const auto adds = [&](const game::Item* part) { return view.adds_to_public(*part); };
  return item.prints() && (adds(&item) || (item.is(kinds::faction) && std::ranges::any_of(units, adds)) ||
                           std::ranges::any_of(weapons_of(view, units), adds));
}

doc::Table option_table(Composer& composer, const game::Unit& type) {
  doc::Table table{.columns = {{.stretch = 1}, {doc::Align::right}},
                   .header = {{{composer.words().options}, {composer.words().points}}},
                   .span = type.span};
  for (const game::Option& option : type.options) {
    doc::Text title = option_title(composer, option);
    if (option.max > 1) title += ", " + filled(composer.words().up_to, std::to_string(option.max));
    table.rows.push_back(
        {{std::move(title)}, {(option.points > 0 ? "+" : "") + typeset_number(option.points)}});
  }
  return table;
}

doc::Panel list_entry(Composer& composer, const game::Unit& type) {
  constexpr size_t most_across = 7;
  const game::Words& words = composer.words();
  doc::Blocks content = stat_lines(composer, type, most_across);
  append(content, weapon_table(composer, type.equipment.weapons, type.span));
  doc::Text facts = doc::bold(words.figures + ":") + fmt::format(" {}. ", type.figures.size());
  if (doc::Text abilities = ability_names(composer, type.equipment.abilities); !abilities.empty())
    facts += doc::bold(words.abilities + ":") + " " + std::move(abilities) + ". ";
  if (type.keywords.size() > 1)
    facts += doc::bold(words.keywords + ":") + " " + curled(join(type.keywords, ", ")) + ".";
  doc::Blocks text = {doc::Paragraph{std::move(facts)}};
  append(text, composer.blocks(type.text, view::scope_of(type)));
  content.emplace_back(doc::Section{.content = std::move(text), .style = "table"});
  if (!type.options.empty()) content.emplace_back(option_table(composer, type));
  return {.content = std::move(content),
          .kind = doc::Panel::Kind::framed,
          .title = composer.title(type),
          .aside = points_text(composer, type.total_points()),
          .icon = type.symbol ? symbol_of(composer, type).id : "",
          .colour = composer.colour_of(type),
          .anchor = composer.claim_anchor(type),
          .bookmark = true,
          .span = type.span};
}

doc::Blocks headed(const std::string& title, doc::Blocks blocks) {
  if (!blocks.empty()) blocks.insert(blocks.begin(), doc::Heading{title});
  return blocks;
}

std::optional<Aid> compose_army(Composer& composer, const std::string& id) {
  const game::Faction& faction = *composer.view().get(kinds::faction, id);
  const Units types = types_of(composer.view(), faction);
  doc::Blocks content = army_list(composer, faction);
  if (content.empty()) return std::nullopt;
  // Those that only an option gives have no line yet.
  Weapons extra = weapons_of(composer.view(), types);
  for (const game::Unit* type : types) {
    for (const game::WeaponUse& use : type->equipment.weapons)
      std::erase(extra, composer.view().get(kinds::weapon, use.weapon.id));
  }
  append(content, headed(composer.words().weapons, armoury(composer, extra)));
  if (doc::Blocks terms = glossary(composer, abilities_of(composer.view(), types)); !terms.empty())
    append(content,
           headed(composer.words().glossary, {doc::Section{.content = std::move(terms), .style = "table"}}));
  composer.context.is_book = true;
  return composer.finish(composer.words().army, &faction,
                         {.accent = composer.colour_of_faction(id),
                          .body = doc::Flow{.content = std::move(content), .columns = 2}});
}

Aid finish_roster(Composer& composer, const game::Roster& roster, const std::string& label,
                  doc::Document document) {
  document.accent = composer.colour_of_faction(roster.faction.id);
  return composer.finish(label, &roster, std::move(document));
}

std::optional<Aid> roster_sheets(Composer& composer, const std::string& id) {
  const game::Roster& roster = *composer.view().get(kinds::roster, id);
  const Units units = units_of(roster);
  doc::Blocks content = {roster_standing(composer, roster)};
  append(content, composer.blocks(roster.text));
  if (roster.imported) {
    append(content, imported_pages(composer, roster, units));
    return finish_roster(composer, roster, composer.words().roster,
                         {.body = doc::Flow{.content = std::move(content), .columns = 2}});
  }
  content.emplace_back(order_of_battle(composer, units, {}, roster.span));
  content.emplace_back(unit_sheets(composer, units));
  append(content, glossary_for(composer, units));
  return finish_roster(composer, roster, composer.words().roster, {.body = doc::Flow{std::move(content)}});
}

// Scaled to fill one page if that can hold it.
std::optional<Aid> summary_page(Composer& composer, const std::string& id) {
  const game::Roster& roster = *composer.view().get(kinds::roster, id);
  const Units units = units_of(roster);
  doc::Fitted fitted{
      .blocks = {roster_summary(composer, roster), armoury(composer, weapons_of(composer.view(), units)),
                 glossary_for(composer, units)},
      .columns = 1};
  std::erase_if(fitted.blocks, [](const doc::Blocks& blocks) { return blocks.empty(); });
  doc::Flow flow;
  for (const doc::Blocks& blocks : fitted.blocks) append(flow.content, blocks);
  Aid aid = finish_roster(composer, roster, composer.words().summary, {.body = std::move(flow)});
  aid.alternatives.emplace_back(aid.document).body = std::move(fitted);
  return aid;
}

doc::Pieces cards_of(Composer& composer, const game::Roster& roster, const std::string& size) {
  doc::Pieces cards;
  for (const Units& alike : like_units(units_of(roster))) {
    const game::Unit& unit = *alike[0];
    doc::Face face{.layout = "profile",
                   .size = composer.theme().card_size(size, {}),
                   .accent = composer.colour_of(unit),
                   .name = fmt::format("card '{}'", unit.name()),
                   .span = unit.span};
    fill_profile_card(composer, unit, face);
    face.fields["title"] = common_name(composer, unit);
    face.fields["footer"] = composer.name(roster);
    cards.pieces.push_back({unit.name(),
                            std::make_shared<const doc::Drawing>(doc::draw_face(composer.theme(), face)),
                            nullptr, alike.size(), unit.span});
  }
  return cards;
}

// On larger cards only if the smaller cannot hold them.
std::optional<Aid> roster_cards(Composer& composer, const std::string& id) {
  const game::Roster& roster = *composer.view().get(kinds::roster, id);
  if (roster.units.empty()) return std::nullopt;
  Aid aid =
      finish_roster(composer, roster, composer.words().cards, {.body = cards_of(composer, roster, "poker")});
  aid.alternatives.emplace_back(aid.document).body = cards_of(composer, roster, "a6");
  return aid;
}

Plans plan_armies(const view::View& view) {
  Plans plans;
  for (const game::Faction& faction : view.all(kinds::faction)) {
    if (needs_own_copy(view, faction, types_of(view, faction)))
      plans.push_back({"army-" + faction.id, faction.id, compose_army});
  }
  return plans;
}

Plans plan_rosters(const view::View& view) {
  Plans plans;
  for (const game::Roster& roster : view.all(kinds::roster)) {
    if (!needs_own_copy(view, roster, units_of(roster))) continue;
    // The first way in which it prints has the plain name.
    std::string stem = "roster-" + roster.id;
    const size_t earlier = plans.size();
    const auto add = [&](const char* ending, auto compose) {
      plans.push_back({plans.size() == earlier ? stem : stem + ending, roster.id, compose});
    };
    if (roster.sheets) add("", roster_sheets);
    if (roster.summary) add("-summary", summary_page);
    if (roster.cards) add("-cards", roster_cards);
  }
  return plans;
}

}  // namespace

doc::Blocks army_list(Composer& composer, const game::Faction& faction) {
  const Units types = types_of(composer.view(), faction);
  const auto role_of = [](const game::Unit* type) { return type->keywords.empty() ? "" : type->keywords[0]; };
  std::vector<std::string> roles = {""};
  for (const game::Unit* type : types) {
    if (std::ranges::count(roles, role_of(type)) == 0) roles.push_back(role_of(type));
  }
  doc::Blocks content = composer.blocks(faction.text);
  for (const std::string& role : roles) {
    if (!role.empty()) content.emplace_back(doc::Heading{.text = curled(role), .level = 2, .listed = false});
    for (const game::Unit* type : types) {
      if (role_of(type) == role) content.emplace_back(list_entry(composer, *type));
    }
  }
  return content;
}

doc::Blocks imported_pages(Composer& composer, const game::Roster& roster, const Units& units) {
  doc::Blocks content;
  if (!units.empty()) content.emplace_back(order_of_battle(composer, units, {}, roster.span));
  append(content, imported_blocks(composer, *roster.imported, roster.span));
  for (const Units& alike : like_units(units)) {
    doc::Panel sheet = unit_sheet(composer, alike);
    sheet.may_break = true;
    content.emplace_back(std::move(sheet));
  }
  append(content, headed(composer.words().glossary,
                         shared_rules(composer, units, roster.imported.get(), roster.span)));
  append(content,
         headed(composer.words().abilities, glossary(composer, abilities_of(composer.view(), units))));
  return content;
}

doc::Paragraph roster_standing(Composer& composer, const game::Roster& roster) {
  const game::Words& words = composer.words();
  std::string points = typeset_number(roster.totals().points);
  if (roster.max_points) points += " " + filled(words.out_of, typeset_number(roster.max_points->value));
  doc::Text text =
      roster.totals().points != 0 || roster.max_points ? doc::bold(filled(words.pts, points)) : doc::Text();
  const auto add = [&](doc::Text more) { text += doc::Text(text.empty() ? "" : " · ") + std::move(more); };
  if (const game::Faction* faction = composer.view().get(kinds::faction, roster.faction.id))
    add(composer.name(*faction));
  for (const std::string& fact : roster.facts) add(curled(fact));
  for (const game::Roster::Limit& limit : roster.limits) {
    const auto count =
        std::ranges::count_if(roster.units, [&](const game::Unit& unit) { return limit.counts(unit); });
    const std::string range = !limit.most                 ? fmt::format("{}+", limit.least)
                              : limit.least == limit.most ? std::to_string(limit.least)
                                                          : fmt::format("{}–{}", limit.least, *limit.most);
    add(doc::Text(fmt::format("{}\u00A0{}\u00A0({})", readable(limit.keyword), count, range), limit.span));
  }
  return {.text = std::move(text), .style = "table", .keep_with_next = true};
}

doc::Blocks roster_summary(Composer& composer, const game::Roster& roster) {
  return {roster_standing(composer, roster),
          order_of_battle(composer, units_of(roster), {.equipment = true}, roster.span)};
}

doc::Blocks glossary_for(Composer& composer, const Units& units) {
  // A row of a grid cannot be split, so a long glossary takes several.
  constexpr size_t most_characters = 1500, characters_in_a_line = 60;
  Abilities abilities = abilities_of(composer.view(), units);
  sort_by_name(abilities);
  const auto size_of = [](const game::Ability* ability) {
    return ability->text.words().size() + characters_in_a_line;
  };
  size_t total = 0;
  for (const game::Ability* ability : abilities) total += size_of(ability);
  const size_t cells = 2 * (total / (2 * most_characters) + 1);
  doc::Grid grid;
  size_t so_far = 0;
  for (const game::Ability* ability : abilities) {
    if (so_far * cells >= total * grid.items.size()) grid.items.emplace_back(doc::Section{.style = "table"});
    append(std::get<doc::Section>(grid.items.back().kind()).content, glossary(composer, {ability}));
    so_far += size_of(ability);
  }
  return abilities.empty() ? doc::Blocks() : headed(composer.words().glossary, {std::move(grid)});
}

const Maker makers::army{.kind = "army", .plan = plan_armies, .restates = true};
const Maker makers::roster{.kind = "roster", .plan = plan_rosters, .restates = true};

}  // namespace muster::aids

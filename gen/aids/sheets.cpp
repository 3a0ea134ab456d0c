// Data sheets for each side's units, and for named players.
#include <algorithm>

#include "aids/armies.h"
#include "aids/makers.h"
#include "aids/tracks.h"

namespace muster::aids {
namespace {

// One of many in a formation, with nothing that its line of a table would not show.
bool needs_only_a_line(const game::Unit& unit) {
  const auto is_plain = [](const game::Figure& figure) {
    return figure.name.empty() && figure.stats.empty() && figure.weight == 1;
  };
  return (!unit.formation.empty() || unit.player) && unit.tracks.empty() && unit.equipment.empty() &&
         unit.text.empty() && unit.keywords.empty() && std::ranges::all_of(unit.figures, is_plain) &&
         std::ranges::none_of(unit.stats, [](const game::Stat& stat) { return stat.value.is_list(); });
}

// What the units' commander marks their losses on.
doc::Blocks sheets_of(Composer& composer, Units units, const Span& span) {
  const auto others = std::stable_partition(units.begin(), units.end(),
                                            [](const game::Unit* unit) { return needs_only_a_line(*unit); });
  const Units lines(units.begin(), others), sheets(others, units.end());
  doc::Blocks content;
  if (!lines.empty()) content.emplace_back(order_of_battle(composer, lines, {.boxes = true}, span));
  if (!sheets.empty()) content.emplace_back(unit_sheets(composer, sheets));
  return content;
}

// Sheets for those that no player commands, and then a list of all, unless the sheets are that list.
doc::Blocks force_pages(Composer& composer, const Units& units, const Span& span) {
  Units own = units;
  std::erase_if(own, [&](const game::Unit* unit) {
    return composer.view().get(kinds::player, unit->player.id) != nullptr;
  });
  doc::Blocks content = sheets_of(composer, own, span);
  if (own.size() < units.size() ||
      !std::ranges::all_of(units, [](const game::Unit* unit) { return needs_only_a_line(*unit); })) {
    content.emplace_back(doc::Section{
        .content = {doc::Heading{composer.words().forces}, order_of_battle(composer, units, {}, span)},
        .keep_whole = true});
  }
  append(content, glossary_for(composer, own));
  return content;
}

std::optional<Aid> common_sheets(Composer& composer, const std::string& /*subject*/) {
  Units units = units_of_side(composer.view(), "");
  if (std::ranges::none_of(units,
                           [&](const game::Unit* unit) { return composer.view().adds_to_public(*unit); }))
    return std::nullopt;
  return composer.finish(composer.words().sheets, nullptr,
                         {.body = doc::Flow{force_pages(composer, units, units[0]->span)}});
}

std::optional<Aid> side_sheets(Composer& composer, const std::string& id) {
  const game::Side& side = *composer.view().get(kinds::side, id);
  const Units units = units_of_side(composer.view(), side.id);
  if (units.empty()) return std::nullopt;
  const game::Words& words = composer.words();
  doc::Blocks content = composer.blocks(side.text);
  const game::Roster* roster = composer.view().get(kinds::roster, side.roster.id);
  if (roster != nullptr) content.emplace_back(roster_standing(composer, *roster));
  const bool is_imported = roster != nullptr && roster->imported;
  append(content,
         is_imported ? imported_pages(composer, *roster, units) : force_pages(composer, units, side.span));
  return composer.finish(words.sheets, &side,
                         {.accent = composer.colour_of_side(side.id),
                          .body = doc::Flow{std::move(content), is_imported ? 2 : 1}});
}

std::optional<Aid> player_sheet(Composer& composer, const std::string& id) {
  const game::Player& player = *composer.view().get(kinds::player, id);
  const doc::Colour colour = composer.colour_of_side(player.side.id);
  doc::Blocks content = composer.blocks(player.text);
  for (const game::Name& name : player.tracks) {
    const game::Item* found = composer.view().find(name, {&kinds::track});
    if (found != nullptr) append(content, marker_track(composer, *found->as(kinds::track)));
  }
  Units units = units_of_side(composer.view(), player.side.id);
  std::erase_if(units, [&](const game::Unit* unit) { return unit->player.id != player.id; });
  append(content, sheets_of(composer, units, player.span));
  append(content, glossary_for(composer, units));
  if (content.empty()) return std::nullopt;
  return composer.finish(composer.words().sheets, &player,
                         {.accent = colour, .body = doc::Flow{std::move(content)}});
}

Plans plan_sheets(const view::View& view) {
  const game::Viewer& viewer = view.viewer();
  Plans plans;
  if (viewer.side.empty()) plans.push_back({"sheets", "", common_sheets});
  for (const game::Side& side : view.all(kinds::side)) {
    if (side.print && (viewer.is_umpire() || viewer.side == side.id))
      plans.push_back({viewer.is_umpire() ? "sheets-" + side.id : "sheets", side.id, side_sheets});
  }
  for (const game::Player& player : view.all(kinds::player)) {
    if (player.print && (viewer.is_umpire() || viewer.id == player.id))
      plans.push_back({"sheets-" + player.id, player.id, player_sheet});
  }
  return plans;
}

}  // namespace

const Maker makers::sheets{.kind = "sheets", .plan = plan_sheets, .restates = true};

}  // namespace muster::aids

// Data sheets for each side's units, and for named players.
#include "aids/forces.h"
#include "aids/makers.h"
#include "aids/tracks.h"

namespace muster::aids {
namespace {

std::optional<Aid> side_sheets(Composer& composer, const std::string& id) {
  const game::Side& side = *composer.view().get(kinds::side, id);
  const Units units = units_of_side(composer.view(), side.id);
  if (units.empty()) return std::nullopt;
  const game::Words& words = composer.words();
  doc::Grid grid;
  for (const game::Unit* unit : units) grid.items.emplace_back(unit_sheet(composer, *unit));
  doc::Blocks content = composer.blocks(side.text);
  content.emplace_back(std::move(grid));
  content.emplace_back(
      doc::Section{.content = {doc::Heading{words.forces}, order_of_battle(composer, units, {}, side.span)},
                   .keep_whole = true});
  return composer.finish(words.sheets, &side,
                         {.accent = composer.colour_of_side(side.id), .body = doc::Flow{std::move(content)}});
}

std::optional<Aid> player_sheet(Composer& composer, const std::string& id) {
  const game::Player& player = *composer.view().get(kinds::player, id);
  const doc::Colour colour = composer.colour_of_side(player.side.id);
  doc::Blocks content = composer.blocks(player.text);
  for (const game::Name& name : player.tracks) {
    const game::Item* found = composer.view().find(name, {&kinds::track});
    if (found != nullptr) append(content, marker_track(composer, *found->as(kinds::track)));
  }
  if (content.empty()) return std::nullopt;
  return composer.finish(composer.words().sheets, &player,
                         {.accent = colour, .body = doc::Flow{std::move(content)}});
}

Plans plan_sheets(const view::View& view) {
  const game::Viewer& viewer = view.viewer();
  Plans plans;
  for (const game::Side& side : view.all(kinds::side)) {
    if (viewer.is_umpire() || viewer.side == side.id)
      plans.push_back({viewer.is_umpire() ? "sheets-" + side.id : "sheets", side.id, side_sheets});
  }
  for (const game::Player& player : view.all(kinds::player)) {
    if (viewer.is_umpire() || viewer.id == player.id)
      plans.push_back({"sheets-" + player.id, player.id, player_sheet});
  }
  return plans;
}

}  // namespace

const Maker makers::sheets{"sheets", plan_sheets};

}  // namespace muster::aids

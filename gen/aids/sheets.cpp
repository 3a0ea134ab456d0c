// Data sheets for each side's units, and for named players.
#include "aids/forces.h"
#include "aids/makers.h"
#include "aids/tracks.h"

namespace muster::aids {
namespace {

void add_side_sheets(Composer& composer, const game::Side& side, Aids& aids) {
  const Units units = units_of_side(composer.game(), side.id);
  if (units.empty()) return;
  const game::Words& words = composer.words();
  doc::Grid grid;
  for (const game::Unit* unit : units) grid.items.emplace_back(unit_sheet(composer, *unit));
  doc::Blocks content = composer.blocks(side.text);
  content.emplace_back(std::move(grid));
  content.emplace_back(
      doc::Section{.content = {doc::Heading{words.forces}, order_of_battle(composer, units, {}, side.span)},
                   .keep_whole = true});
  aids.push_back(composer.finish(
      Kind::sheets, composer.view().viewer().is_umpire() ? "sheets-" + side.id : "sheets", words.sheets,
      &side, {.accent = composer.colour_of_side(side.id), .body = doc::Flow{std::move(content)}}));
}

void add_player_sheet(Composer& composer, const game::Player& player, Aids& aids) {
  const doc::Colour colour = composer.colour_of_side(player.side.id);
  doc::Blocks content = composer.blocks(player.text);
  for (const game::Name& name : player.tracks) {
    const auto found = composer.view().find(name, {game::Kind::track});
    if (found) append(content, marker_track(composer, static_cast<const game::Track&>(*found->item)));
  }
  if (content.empty()) return;
  aids.push_back(composer.finish(Kind::sheets, "sheets-" + player.id, composer.words().sheets, &player,
                                 {.accent = colour, .body = doc::Flow{std::move(content)}}));
}

}  // namespace

void add_sheets(Studio& studio, check::View& view, Aids& aids) {
  const game::Viewer& viewer = view.viewer();
  for (const game::Side& side : view.game().sides) {
    Composer composer(studio, view);
    if (viewer.is_umpire() || viewer.side == side.id) add_side_sheets(composer, side, aids);
  }
  for (const game::Player& player : view.game().players) {
    Composer composer(studio, view);
    if (viewer.is_umpire() || viewer.id == player.id) add_player_sheet(composer, player, aids);
  }
}

}  // namespace muster::aids

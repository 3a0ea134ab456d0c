// Maps as pages, set-up plans, tiles and posters.
#include <algorithm>

#include "aids/exhibits.h"
#include "aids/makers.h"
#include "aids/map/board.h"
#include "aids/map/figure.h"
#include "aids/map/legend.h"
#include "aids/map/setup.h"

namespace muster::aids {
namespace {

// What its blocks show by id has pages of its own, but their words have no others.
std::optional<doc::Flow> map_page(Composer& composer, const game::Map& map) {
  doc::Figure figure = map_figure(composer, map, 1);
  if (!map.note.empty()) figure.caption = composer.text(map.note);
  const game::MapBox ground = map.ground();
  doc::Flow flow{.content = {std::move(figure)}, .landscape = ground.width() > ground.height() * 1.28};
  for (const game::Map::Block& block : map.blocks) {
    if (!block.text.empty() && !block.text.words().starts_with("{{ show "))
      append(flow.content, show(composer, block));
  }
  return flow;
}

// A board is printed whole, so only its counters are set up.
std::optional<doc::Flow> setup_pages(Composer& composer, const game::Map& map) {
  doc::Flow flow{counter_plan(composer, map)};
  if (!map.grid.is_field) append(flow.content, terrain_plan(composer, map));
  return flow.content.empty() ? std::nullopt : std::optional(std::move(flow));
}

void check_size(const game::Map& map, Length longest, const std::string& limit, const std::string& advice) {
  if (*game::table_length(map.units) * std::max(map.width, map.height) > longest)
    throw Error(Code::limit, map.span, "this map is over the limit of " + limit, advice);
}

std::optional<doc::Tiled> map_tiles(Composer& composer, const game::Map& map) {
  check_size(map, 1200_in, "100 feet for printing at true size", R"(leave "tiles" out of 'print')");
  doc::Tiled tiled{std::make_shared<const doc::Drawing>(board_of(composer, map))};
  if (map.legend) tiled.legend = legend_of(composer, sketch_of(composer, map, fixed_features(map), map.span));
  return tiled;
}

std::optional<doc::Tiled> map_poster(Composer& composer, const game::Map& map) {
  check_size(map, 199_in, "199 inches for one sheet", R"(print "tiles" in place of a "poster")");
  return doc::Tiled{.drawing = std::make_shared<const doc::Drawing>(board_of(composer, map)),
                    .is_poster = true,
                    .has_border = map.grid.is_field};
}

// One with cells is played on, and so is needed at its full size.
bool is_all_in_a_briefing(const view::View& view, const game::Map& map) {
  const auto shows_it = [&](const game::Scenario& scenario) {
    return scenario.prints() && scenario.map.id == map.id;
  };
  return map.note.empty() && map.grid.columns == 0 &&
         std::ranges::any_of(view.all(kinds::scenario), shows_it);
}

// The umpire lays out the table, a briefing has the map already, and a poster goes to a shop.
Packed packing_of(const Composer& composer, const game::Map& map, std::string game::Words::*label) {
  if (label == &game::Words::poster) return Packed::for_nobody;
  if (label == &game::Words::map)
    return is_all_in_a_briefing(composer.view(), map) ? Packed::for_public : Packed::for_players;
  const bool has_counters =
      label == &game::Words::setup_plan && !view::deployment_on(composer.view(), map).empty();
  return has_counters ? Packed::for_players : Packed::for_umpire;
}

template <auto body_of, std::string game::Words::*label>
std::optional<Aid> compose_map(Composer& composer, const std::string& id) {
  const game::Map& map = *composer.view().get(kinds::map, id);
  auto body = body_of(composer, map);
  if (!body) return std::nullopt;
  Aid aid = composer.finish(composer.words().*label, &map, {.body = std::move(*body)});
  aid.packed = packing_of(composer, map, label);
  return aid;
}

bool has_own_ground(const view::View& view, const game::Map& map) {
  const game::Item* item = view.viewer().is_public() ? nullptr : view.public_copy(map);
  const game::Map* common = item != nullptr ? item->as(kinds::map) : nullptr;
  return common == nullptr ||
         (common != &map && (fixed_features(*common).size() != fixed_features(map).size() ||
                             common->blocks.size() != map.blocks.size()));
}

bool has_own_counters(const view::View& view, const game::Map& map) {
  return std::ranges::any_of(view.all(kinds::counters), [&](const game::PieceSet& set) {
    return set.map.id == map.id && view.adds_to_public(set);
  });
}

Plans plan_maps(const view::View& view) {
  using Words = game::Words;
  Plans plans;
  for (const game::Map& map : view.all(kinds::map)) {
    if (!map.prints()) continue;
    const std::string stem = "map-" + map.id;
    const bool is_own = has_own_ground(view, map);
    if (map.page && view.adds_to_public(map))
      plans.push_back({stem, map.id, compose_map<map_page, &Words::map>});
    if (map.setup && (is_own || has_own_counters(view, map)))
      plans.push_back({stem + "-setup", map.id, compose_map<setup_pages, &Words::setup_plan>});
    if (map.tiles && is_own)
      plans.push_back({stem + "-tiles", map.id, compose_map<map_tiles, &Words::tiles>});
    if (map.poster && is_own)
      plans.push_back({stem + "-poster", map.id, compose_map<map_poster, &Words::poster>});
  }
  return plans;
}

}  // namespace

const Maker makers::map{.kind = "map", .plan = plan_maps, .restates = true};

}  // namespace muster::aids

// Maps as figures, pages, set-up plans and tiles.
#include "aids/map/figure.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "aids/forces.h"
#include "aids/makers.h"
#include "aids/map/legend.h"
#include "base/strings.h"

namespace muster::aids {
namespace {

// The picture fills the map, so one of another shape loses its edges.
page::Asset ground_picture(Composer& composer, const game::Surface& map) {
  constexpr double tolerance = 0.03;
  page::Asset picture = composer.picture(map.image.text());
  const std::optional<Size> size = picture ? composer.natural_size(picture) : std::nullopt;
  if (size && std::abs(size->width / size->height * map.height / map.width - 1) > tolerance) {
    composer.view().diagnostics().add(
        Code::not_printed, map.image.span(),
        "this picture is not the shape of its map, so its edges are cut off",
        fmt::format("crop it, or write height = {:.4g}", map.width * (size->height / size->width)));
  }
  return picture;
}

doc::Figure figure_of(Composer& composer, Sketch sketch, double height) {
  doc::Figure figure{.max_height = height, .legend = legend_of(composer, sketch), .span = sketch.span};
  figure.draw = [shared = std::make_shared<const Sketch>(std::move(sketch))](const doc::Room& room) {
    return draw_map(*shared, room);
  };
  return figure;
}

// "Hill: Spitskop", but not "Ridge: The Ridge".
doc::Text plan_name(Composer& composer, const game::Feature& feature) {
  const doc::Text kind = terrain_name(composer, feature), label = composer.text(feature.label);
  if (lower_case(doc::plain_text(label)).find(lower_case(doc::plain_text(kind))) != std::string::npos)
    return doc::bold(label);
  return label.empty() ? doc::bold(kind) : doc::bold(kind) + ": " + label;
}

// Lines and zones are laid point by point, and anything else by its middle.
std::string plan_places(const game::Map& map, const game::Feature& feature) {
  const bool traced = game::is_linear(feature.motif) || feature.motif == game::Motif::zone;
  std::vector<std::string> places;
  const auto add = [&](game::MapPoint point) {
    places.push_back(distance_text(map, std::clamp(point.x, 0.0, map.width)) + ",\u00A0" +
                     distance_text(map, std::clamp(point.y, 0.0, map.height)));
  };
  for (const game::Cell cell : feature.cells) places.push_back(map.reference_of(cell));
  if (traced || feature.motif == game::Motif::entry) std::ranges::for_each(feature.points, add);
  if (places.empty()) add(game::middle_of(map, feature));
  return join(places,
              game::is_linear(feature.motif) || (traced && feature.cells.empty()) ? "\u2002→ " : "; ");
}

std::string plan_size(const game::Map& map, const game::Feature& feature) {
  const auto both = [&](double width, double depth) {
    return distance_text(map, width) + "\u00A0×\u00A0" + distance_text(map, depth);
  };
  if (game::is_linear(feature.motif) || feature.points.size() < 2) {
    return !feature.width  ? ""
           : feature.depth ? both(*feature.width, *feature.depth)
                           : distance_text(map, *feature.width);
  }
  if (feature.motif == game::Motif::entry) return "";
  const auto [west, east] = std::ranges::minmax(feature.points, {}, &game::MapPoint::x);
  const auto [south, north] = std::ranges::minmax(feature.points, {}, &game::MapPoint::y);
  const double across = east.x - west.x, down = north.y - south.y;
  const bool between_ends = feature.points.size() == 2 && feature.motif != game::Motif::zone;
  if (!between_ends) return both(across, down);
  return feature.width ? both(std::hypot(across, down), *feature.width)
                       : distance_text(map, std::hypot(across, down));
}

// What is laid out before the game, and stays where it is.
game::Map ground_of(game::Map map) {
  std::erase_if(map.features, [](const game::Feature& feature) {
    return feature.motif == game::Motif::unit || feature.motif == game::Motif::arrow;
  });
  return map;
}

doc::Flow setup_plan(Composer& composer, const game::Map& map) {
  const game::Words& words = composer.words();
  const game::Map ground = ground_of(map);
  Sketch sketch = sketch_of(composer, ground, ground.features, map.span);
  sketch.measured = true;
  doc::Table table{.columns = {{}, {.stretch = 1}, {doc::Align::right}},
                   .header = {{{words.terrain}, {words.from_edges}, {words.size}}},
                   .span = map.span};
  for (const game::Feature& feature : ground.features) {
    if (feature.motif != game::Motif::label)
      table.rows.push_back(
          {{plan_name(composer, feature)}, {plan_places(map, feature)}, {plan_size(map, feature)}});
  }
  doc::Flow flow{{figure_of(composer, std::move(sketch), 0.62)}};
  if (!table.rows.empty()) flow.content.emplace_back(std::move(table));
  return flow;
}

doc::Flow map_page(Composer& composer, const game::Map& map) {
  doc::Figure figure = map_figure(composer, map, 1);
  if (!map.note.empty()) figure.caption = composer.text(map.note);
  return {.content = {std::move(figure)}, .landscape = map.width > map.height * 1.3};
}

doc::Tiled map_tiles(Composer& composer, const game::Map& map) {
  constexpr Length longest_table = 1200_in;
  if (*game::table_length(map.units) * std::max(map.width, map.height) > longest_table) {
    throw Error(Code::limit, map.span, "this map is over the limit of 100 feet for printing at true size",
                R"(leave "tiles" out of 'print')");
  }
  const Sketch sketch = sketch_of(composer, map, ground_of(map).features, map.span);
  return {std::make_shared<const doc::Drawing>(draw_table(sketch)), legend_of(composer, sketch)};
}

// One with cells is played on, and so is needed at its full size.
bool is_all_in_a_briefing(const view::View& view, const game::Map& map) {
  const auto shows_it = [&](const game::Scenario& scenario) {
    return scenario.prints() && scenario.map.id == map.id;
  };
  return map.note.empty() && map.grid.columns == 0 &&
         std::ranges::any_of(view.all(kinds::scenario), shows_it);
}

template <auto body_of, std::string game::Words::*label>
std::optional<Aid> compose_map(Composer& composer, const std::string& id) {
  const game::Map& map = *composer.view().get(kinds::map, id);
  Aid aid = composer.finish(composer.words().*label, &map, {.body = body_of(composer, map)});
  // The umpire lays out the table, and a briefing has the map already.
  if (label != &game::Words::map)
    aid.packed = Packed::for_umpire;
  else if (is_all_in_a_briefing(composer.view(), map))
    aid.packed = Packed::for_public;
  return aid;
}

Plans plan_maps(const view::View& view) {
  Plans plans;
  for (const game::Map& map : view.all(kinds::map)) {
    if (!map.prints() || !view.adds_to_public(map)) continue;
    const std::string stem = "map-" + map.id;
    if (map.page) plans.push_back({stem, map.id, compose_map<map_page, &game::Words::map>});
    const game::Item* common = view.viewer().is_public() ? nullptr : view.public_copy(map);
    if (common != nullptr &&
        ground_of(*common->as(kinds::map)).features.size() == ground_of(map).features.size())
      continue;
    if (map.setup)
      plans.push_back({stem + "-setup", map.id, compose_map<setup_plan, &game::Words::setup_plan>});
    if (map.tiles) plans.push_back({stem + "-tiles", map.id, compose_map<map_tiles, &game::Words::tiles>});
  }
  return plans;
}

}  // namespace

Sketch::Feature sketched(Composer& composer, const game::Feature& feature) {
  const view::View& view = composer.view();
  Sketch::Feature drawn{feature, composer.text(feature.label)};
  if (feature.side) drawn.colour = composer.colour_of_side(feature.side.id);
  if (const game::Terrain* terrain = view.get(kinds::terrain, feature.type.id)) {
    composer.view().find(feature.type, {&kinds::terrain});
    if (!terrain->colour.empty()) drawn.colour = composer.colour(terrain->colour, composer.colours().ink);
    composer.use_icon(terrain->icon);
    drawn.icon = terrain->icon.id;
  }
  if (view.get(kinds::side, feature.side.id) != nullptr) {
    const game::ItemRange<game::Side> sides = view.all(kinds::side);
    drawn.side_number =
        std::distance(sides.begin(), std::ranges::find(sides, feature.side.id, &game::Side::id));
  }
  if (feature.motif == game::Motif::unit) drawn.icon = "unit";
  if (const game::Unit* unit = view.get(kinds::unit, feature.unit.id)) {
    const game::Side* side = view.get(kinds::side, unit->side.id);
    const bool shows_emblem = !unit->symbol && side != nullptr && side->emblem;
    if (shows_emblem) composer.use_icon(side->emblem);
    drawn.icon = shows_emblem ? side->emblem.id : symbol_of(composer, *unit).id;
    if (drawn.words.empty()) drawn.words = composer.name(*unit);
  }
  return drawn;
}

Sketch sketch_of(Composer& composer, const game::Surface& map, const std::vector<game::Feature>& features,
                 const Span& span) {
  constexpr size_t map_cost = 10'000;
  composer.spend(
      map_cost + 200 * features.size() + 40 * static_cast<size_t>(map.grid.columns) * map.grid.rows, span);
  Sketch sketch{.map = map,
                .colours = composer.colours(),
                .fills = composer.theme().fills,
                .north = composer.words().north,
                .extent = distance_text(map, map.width) + " × " + distance_text(map, map.height),
                .picture = ground_picture(composer, map),
                .span = span};
  for (const game::Feature& feature : features) sketch.features.push_back(sketched(composer, feature));
  // Units that were given places of their own take them before others stand around theirs.
  std::ranges::stable_sort(sketch.features, {}, [](const Sketch::Feature& feature) {
    return std::pair(feature.motif, feature.motif == game::Motif::unit && feature.place);
  });
  return sketch;
}

doc::Figure map_figure(Composer& composer, const game::Map& map, double height) {
  Sketch sketch = sketch_of(composer, map, map.features, map.span);
  if (map.cartouche && !map.title.empty()) sketch.title = composer.name(map);
  return figure_of(composer, std::move(sketch), height);
}

doc::Text terrain_name(Composer& composer, const game::Feature& feature) {
  const game::Terrain* terrain = composer.view().get(kinds::terrain, feature.type.id);
  return terrain != nullptr ? composer.name(*terrain) : title_from_id(feature.type.id);
}

doc::Text place_name(Composer& composer, const game::Map& map, const std::string& id) {
  const game::Feature* feature = game::find_id(map.features, id);
  return feature == nullptr       ? doc::Text(id)
         : feature->label.empty() ? title_from_id(id)
                                  : composer.text(feature->label);
}

const Maker makers::map{.kind = "map", .plan = plan_maps, .restates = true};

}  // namespace muster::aids

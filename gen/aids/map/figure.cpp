#include "aids/map/figure.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "aids/forces.h"
#include "aids/map/legend.h"
#include "aids/pieces.h"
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

// In a hex, a unit that has a counter of its own is shown by that.
void give_counters(Composer& composer, std::vector<Sketch::Feature>& features) {
  std::multimap<std::string, Sketch::Feature*> units;
  for (Sketch::Feature& feature : features) {
    if (feature.unit) units.emplace(feature.unit.id, &feature);
  }
  if (units.empty()) return;
  for (const game::PieceSet& set : composer.view().all(kinds::counters)) {
    std::vector<const game::Piece*> pieces;
    for (const game::Piece& piece : set.pieces) {
      if (!set.broken && set.front.layout.id != "label" && units.contains(piece.unit))
        pieces.push_back(&piece);
    }
    const std::vector<std::optional<CounterFace>> faces = fronts_of(composer, set, pieces);
    for (size_t i = 0; i < pieces.size(); ++i) {
      while (const auto unit = units.extract(pieces[i]->unit)) {
        unit.mapped()->counter = faces[i];
        if (faces[i] && unit.mapped()->label.empty()) unit.mapped()->words = {};
      }
    }
  }
}

std::optional<doc::Colour> paper_of(Composer& composer) {
  const game::Terrain* clear = composer.view().get(kinds::terrain, "clear");
  if (clear == nullptr || clear->motif != game::Motif::clear) return std::nullopt;
  composer.view().find({clear->id, clear->span}, {&kinds::terrain});
  return clear->colour.empty() ? std::nullopt : std::optional(composer.colour(clear->colour, page::white));
}

}  // namespace

doc::Figure figure_of(Composer& composer, Sketch sketch, double height, bool has_legend) {
  doc::Figure figure{.max_height = height, .span = sketch.span};
  if (has_legend) figure.legend = legend_of(composer, sketch);
  figure.draw = [shared = std::make_shared<const Sketch>(std::move(sketch))](const doc::Room& room) {
    return draw_map(*shared, room);
  };
  return figure;
}

std::vector<game::Feature> fixed_features(const game::Map& map) {
  std::vector<game::Feature> features = map.features;
  std::erase_if(features, [](const game::Feature& feature) {
    return feature.motif == game::Motif::unit || feature.motif == game::Motif::arrow;
  });
  return features;
}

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
  if (feature.piece) drawn.counter = counter_named(composer, feature.piece);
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
                .paper = paper_of(composer),
                .span = span};
  for (const game::Feature& feature : features) sketch.features.push_back(sketched(composer, feature));
  if (map.grid.has_hexes()) give_counters(composer, sketch.features);
  std::ranges::stable_sort(sketch.features, {}, [](const Sketch::Feature& feature) { return feature.motif; });
  return sketch;
}

doc::Figure map_figure(Composer& composer, const game::Map& map, double height) {
  Sketch sketch = sketch_of(composer, map, map.features, map.span);
  if (map.cartouche && !map.title.empty()) sketch.title = composer.name(map);
  return figure_of(composer, std::move(sketch), height, map.legend);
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

}  // namespace muster::aids

#include "aids/map/terrain_chart.h"

#include <algorithm>

#include "aids/exhibits.h"
#include "aids/map/figure.h"
#include "aids/map/swatches.h"
#include "aids/stats.h"

namespace muster::aids {
namespace {

// In the way that the kit's maps use it: as a hex, and along hexsides, if they do so.
doc::Drawing swatch_of(Composer& composer, const game::Terrain& terrain) {
  game::Feature sample{.span = terrain.span, .type = {terrain.id, terrain.span}, .motif = terrain.motif};
  bool has_hexes = false;
  for (const game::Map& map : composer.view().all(kinds::map)) {
    has_hexes = has_hexes || map.grid.has_hexes();
    for (const game::Feature& feature : map.features) {
      if (feature.type.id == terrain.id && !feature.hexsides.empty())
        sample.hexsides = {feature.hexsides.front()};
    }
  }
  const Sketch sketch = sketch_of(composer, {.width = 1, .height = 1}, {sample}, terrain.span);
  return has_hexes ? draw_hex_swatch(sketch, sketch.features.front(), 27_pt)
                   : draw_swatch(sketch, sketch.features.front());
}

}  // namespace

doc::Blocks terrain_chart(Composer& composer, const Span& span) {
  std::vector<const game::Terrain*> all;
  StatColumns stats;
  for (const game::Terrain& terrain : composer.view().all(kinds::terrain)) {
    if (terrain.prints()) all.push_back(&terrain), stats.add(composer, terrain.stats);
  }
  if (all.empty()) return {};
  const bool has_effects =
      std::ranges::any_of(all, [](const game::Terrain* terrain) { return !terrain->effect.empty(); });
  doc::Table table{.columns = {{doc::Align::centre}, {.stretch = has_effects ? 0.0 : 1.0}},
                   .header = {{{.text = composer.words().terrain, .align = doc::Align::left, .columns = 2}}},
                   .key_columns = 2,
                   .span = span};
  for (const game::Stat* stat : stats) {
    table.columns.push_back({doc::Align::centre});
    table.header[0].push_back({stat_title(composer, *stat)});
  }
  if (has_effects)
    table.columns.push_back({.stretch = 1}), table.header[0].push_back({composer.words().effect});
  for (const game::Terrain* terrain : all) {
    composer.spend(cell_cost * table.columns.size(), terrain->span);
    doc::Row& row = table.rows.emplace_back();
    row.push_back({.blocks = {doc::Paragraph{doc::inline_drawing(swatch_of(composer, *terrain))}}});
    row.push_back({.text = composer.title(*terrain), .bold = true});
    for (const game::Stat* stat : stats) row.push_back({stat_in(composer, terrain->stats, stat->id)});
    if (has_effects) row.push_back({composer.text(terrain->effect)});
  }
  doc::Blocks blocks;
  const Titling titling = composer.context.titling;
  const bool is_top = titling == Titling::heading;
  if (is_top || (titling != Titling::none && composer.context.shows_several))
    blocks.emplace_back(
        doc::Heading{.text = composer.words().terrain_effects, .level = is_top ? 1 : 3, .listed = is_top});
  blocks.emplace_back(std::move(table));
  return {doc::Section{.content = std::move(blocks), .keep_whole = true}};
}

}  // namespace muster::aids

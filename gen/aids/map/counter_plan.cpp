// Set-up maps, with the counters on them.
#include <algorithm>
#include <cmath>

#include "aids/map/figure.h"
#include "aids/map/setup.h"

namespace muster::aids {
namespace {

constexpr Length legible_counter = 9.5_mm, listed_counter = 11_mm;

bool starts_on_map(const PlacedCounter& counter) { return counter.turn == 0 && counter.at; }

// Parts that overlap by a cell, each of which fits a page with its counters legible. Empty ones are left out.
std::vector<game::MapBox> parts_to_show(const Sketch& sketch, const PlacedCounters& counters) {
  constexpr Size page{178_mm, 225_mm};
  const game::Surface& map = sketch.map;
  std::vector<game::MapPoint> places;
  for (const PlacedCounter& counter : counters) {
    if (starts_on_map(counter)) places.push_back(*counter.at);
  }
  if (places.empty()) return {};
  const game::MapBox whole = box_in_use(sketch);
  const double cell = map.grid.size;
  if (cell == 0) return {whole};
  const game::MapBox near = game::box_around(places).grown(cell * 2);
  const game::MapBox used{std::max(near.west, whole.west), std::max(near.south, whole.south),
                          std::min(near.east, whole.east), std::min(near.north, whole.north)};
  const Length unit = legible_counter / (cell * 0.76);
  const auto parts_along = [&](double extent, Length room) {
    return static_cast<int>(std::max(std::ceil((extent - cell) / (room / unit - cell)), 1.0));
  };
  const int across = parts_along(used.width(), page.width), down = parts_along(used.height(), page.height);
  const double step = (used.width() - cell) / across, drop = (used.height() - cell) / down;
  if (step <= 0 || drop <= 0) return {whole};
  std::set<std::pair<int, int>> filled;
  for (const game::MapPoint place : places) {
    const auto index = [&](double offset, double length, int count) {
      return static_cast<int>(std::clamp(std::floor((offset - cell / 2) / length), 0.0, count - 1.0));
    };
    filled.emplace(index(used.north - place.y, drop, down), index(place.x - used.west, step, across));
  }
  std::vector<game::MapBox> parts;
  for (const auto& [row, column] : filled) {
    const double west = used.west + step * column, north = used.north - drop * row;
    parts.push_back({west, north - drop - cell, west + step + cell, north});
  }
  return parts;
}

doc::Blocks setup_maps(Composer& composer, const game::Map& map, const PlacedCounters& counters) {
  const auto ground = std::make_shared<const Sketch>(sketch_of(composer, map, map.features, map.span));
  auto pieces = std::make_shared<Sketch>(Sketch{.map = map});
  add_counters(counters, *pieces);
  doc::Blocks figures;
  for (const game::MapBox& part : parts_to_show(*ground, counters)) {
    composer.spend(20'000, map.span);
    const auto draw = [ground, pieces, part](const doc::Room& room) {
      Sketch sketch = *ground;
      sketch.window = part;
      const game::MapBox near = part.grown(sketch.map.grid.size);
      for (const Sketch::Feature& piece : pieces->features) {
        if (near.touches(game::box_around(piece.points))) sketch.features.push_back(piece);
      }
      return draw_map(sketch, room);
    };
    figures.emplace_back(doc::Figure{.draw = draw, .span = map.span});
  }
  return figures;
}

// A long run is broken up, since a row cannot be split between pages.
doc::Table listed_by_place(Composer& composer, PlacedCounters counters, const Span& span) {
  constexpr size_t across = 3, most_in_a_cell = 12;
  std::vector<doc::Row> entries;
  for (std::span<const PlacedCounter> run : by_place(counters)) {
    for (; !run.empty(); run = run.subspan(std::min(run.size(), most_in_a_cell))) {
      entries.push_back({{.text = run.front().place, .bold = true},
                         {.blocks = {doc::Paragraph{counter_pictures(
                              composer, run.first(std::min(run.size(), most_in_a_cell)), listed_counter)}}}});
    }
  }
  doc::Table table{.key_columns = 0, .span = span};
  const size_t pairs = std::min(across, entries.size());
  for (size_t pair = 0; pair < pairs; ++pair) table.columns.insert(table.columns.end(), {{}, {.stretch = 1}});
  for (size_t i = 0; i < entries.size(); ++i) {
    if (i % pairs == 0) table.rows.emplace_back();
    std::ranges::move(entries[i], std::back_inserter(table.rows.back()));
  }
  table.rows.back().resize(pairs * 2);
  return table;
}

void add_lists(Composer& composer, const PlacedCounters& counters, const Span& span, doc::Blocks& blocks) {
  const view::View& view = composer.view();
  // By turn, and then in the order of the sides.
  std::map<std::pair<int, size_t>, PlacedCounters> lists;
  for (const PlacedCounter& counter : counters) {
    const game::Side* side = view.get(kinds::side, side_of(view, counter));
    lists[{counter.turn, side != nullptr ? side->position : SIZE_MAX}].push_back(counter);
  }
  bool has_arrivals = false;
  for (auto& [key, list] : lists) {
    const int turn = key.first;
    if (turn > 0 && !std::exchange(has_arrivals, true))
      blocks.emplace_back(doc::Heading{composer.words().arrivals});
    doc::Text title = turn > 0 ? filled(composer.words().turn, std::to_string(turn)) : doc::Text();
    if (const game::Side* side = view.get(kinds::side, side_of(view, list.front())))
      title += (title.empty() ? "" : ": ") + composer.name(*side);
    blocks.emplace_back(
        doc::Heading{.text = title.empty() ? composer.words().counters : title, .level = turn > 0 ? 2 : 1});
    blocks.emplace_back(listed_by_place(composer, std::move(list), span));
  }
}

}  // namespace

void add_counters(const PlacedCounters& counters, Sketch& sketch) {
  constexpr int most_copies = 4;
  for (const PlacedCounter& counter : counters) {
    if (!starts_on_map(counter)) continue;
    Sketch::Feature feature{{.span = counter.span, .motif = game::Motif::unit, .points = {*counter.at}}};
    feature.place.id = counter.cell                  ? sketch.map.reference_of(*counter.cell)
                       : counter.feature->id.empty() ? counter.feature->label.words()
                                                     : counter.feature->id;
    feature.counter = counter.face;
    sketch.features.insert(sketch.features.end(), std::min(counter.piece->count, most_copies), feature);
  }
}

doc::Blocks counter_plan(Composer& composer, const game::Map& map) {
  const PlacedCounters counters = with_faces(composer, view::deployment_on(composer.view(), map));
  if (counters.empty()) return {};
  doc::Blocks blocks = setup_maps(composer, map, counters);
  add_lists(composer, counters, map.span, blocks);
  return blocks;
}

}  // namespace muster::aids

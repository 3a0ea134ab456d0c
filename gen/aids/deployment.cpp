#include "aids/deployment.h"

#include <fmt/format.h>

#include <algorithm>

#include "aids/piece_pictures.h"

namespace muster::aids {

PlacedCounters with_faces(Composer& composer, const std::vector<view::Placement>& placements) {
  PlacedCounters counters;
  for (auto first = placements.begin(); first != placements.end();) {
    std::vector<const game::Piece*> pieces;
    for (auto next = first; next != placements.end() && next->set == first->set; ++next)
      pieces.push_back(next->piece);
    for (const std::optional<CounterFace>& face : fronts_of(composer, *first->set, pieces)) {
      if (face) counters.push_back({*first, *face});
      ++first;
    }
  }
  return counters;
}

std::string side_of(const view::View& view, const view::Placement& placement) {
  const game::Unit* unit = view.get(kinds::unit, placement.piece->unit);
  const game::Name& own =
      placement.piece->front.side ? placement.piece->front.side : placement.set->front.side;
  return own || unit == nullptr ? own.id : unit->side.id;
}

doc::Text counter_pictures(Composer& composer, std::span<const PlacedCounter> counters, Length height) {
  doc::Text pictures;
  for (const PlacedCounter& counter : counters) {
    pictures += (pictures.empty() ? "" : " ") + piece_picture(composer, counter.face, height);
    if (counter.piece->count > 1) pictures += fmt::format("\u00A0×\u00A0{}", counter.piece->count);
  }
  return pictures;
}

std::vector<std::span<const PlacedCounter>> by_place(PlacedCounters& counters) {
  const auto place_of = [](const PlacedCounter& counter) {
    const bool is_cell = counter.cell && counter.feature == nullptr;
    return std::tuple(!is_cell, is_cell ? *counter.cell : game::Cell(), is_cell ? "" : counter.place);
  };
  std::stable_sort(counters.begin(), counters.end(),
                   [&](const PlacedCounter& a, const PlacedCounter& b) { return place_of(a) < place_of(b); });
  std::vector<std::span<const PlacedCounter>> runs;
  for (size_t first = 0, end = 0; first < counters.size(); first = end) {
    while (end < counters.size() && place_of(counters[end]) == place_of(counters[first])) ++end;
    runs.push_back(std::span(counters).subspan(first, end - first));
  }
  return runs;
}

}  // namespace muster::aids

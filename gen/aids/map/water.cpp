// Rivers, streams and ravines, whose banks wander and which narrow to their sources.
#include <algorithm>
#include <cmath>

#include "aids/map/canvas.h"

namespace muster::aids {
namespace {

using game::Motif;

constexpr doc::Colour river_water = page::rgb(0xC6DEEC);
constexpr doc::Colour river_bank = page::rgb(0x3F7397);
constexpr doc::Colour ravine_edge = page::rgb(0x6E5230);

struct Banks {
  Points left, right;

  doc::Path outline() const {
    Points ring = left;
    ring.insert(ring.end(), right.rbegin(), right.rend());
    return doc::Path::polygon(ring);
  }
};

// One that leaves the map or meets other water keeps its width.
bool is_loose_end(const Canvas& canvas, const Sketch::Feature& feature, Point end) {
  if (!canvas.ground().inset(canvas.fine(4)).contains({end.x, end.y})) return false;
  const auto is_in = [&](const Points& lake) {
    return encloses(lake, end) || comes_within(lake, end, canvas.fine(4));
  };
  return std::ranges::none_of(canvas.lakes, is_in) && !canvas.meets_other_water(feature, end);
}

Banks banks_of(Canvas& canvas, const Sketch::Feature& feature, const Points& line) {
  const bool is_ravine = feature.motif == Motif::ravine;
  const bool rises = is_loose_end(canvas, feature, line.front()),
             sinks = (is_ravine || !rises) && is_loose_end(canvas, feature, line.back());
  const Length half = canvas.width_of_line(feature) / 2, whole = length_of(line);
  std::vector<Station> stations =
      stations_along(line, canvas.can_afford(whole.pt() * 100) ? canvas.fine(2.5) : whole / 20);
  if (stations.empty()) return {{line.front()}, {line.front()}};
  stations.insert(stations.begin(), {line.front(), stations.front().degrees});
  stations.push_back({line.back(), stations.back().degrees});
  Scatter scatter = scatter_for(feature);
  const int waves = static_cast<int>(std::clamp(whole / canvas.fine(is_ravine ? 7 : 15), 2.0, 400.0));
  const Wander meander(scatter, waves / 2 + 1), one(scatter, waves), other(scatter, waves);
  const double taper = !feature.hexsides.empty()        ? std::min(0.3, canvas.cell_size() / whole)
                       : feature.motif == Motif::stream ? 0.85
                       : is_ravine                      ? 0.35
                                                        : 0.3;
  const Length sway = feature.motif == Motif::stream && feature.hexsides.empty() ? canvas.fine(1.6) : 0_pt,
               rough = std::min(half * 0.24, canvas.fine(2));
  Banks banks;
  for (size_t i = 0; i < stations.size(); ++i) {
    const double along = static_cast<double>(i) / static_cast<double>(stations.size() - 1);
    const double fullness = std::min({1.0, rises ? along / taper : 1, sinks ? (1 - along) / taper : 1});
    const double share = 0.08 + 0.92 * std::sqrt(fullness), degrees = stations[i].degrees + 90;
    const Point middle = stations[i].at + step_along(degrees, sway * meander.at(along));
    banks.left.push_back(middle - step_along(degrees, (half + rough * one.at(along)) * share));
    banks.right.push_back(middle + step_along(degrees, (half + rough * other.at(along)) * share));
  }
  return banks;
}

// Its banks end where it meets a lake.
void keep_out_of_lakes(Canvas& canvas, const Rect& reach) {
  if (canvas.lakes.empty() || !canvas.can_afford(1000 * canvas.lakes.size())) return;
  doc::Path land = doc::Path::rectangle(canvas.frame());
  const bool clockwise = runs_clockwise(land.points());
  for (const Points& shore : canvas.lakes) {
    if (!bounds_of(shore).overlaps(reach)) continue;
    Points lake = shore;
    if (runs_clockwise(lake) == clockwise) std::ranges::reverse(lake);
    land.append(doc::Path::polygon(lake));
  }
  doc::Mark& banks = canvas.drawing.marks.back();
  banks = doc::Layer{.marks = {banks}, .clip = std::move(land)};
}

// Teeth point down from each lip, as they do in a cutting.
void draw_ravine(Canvas& canvas, const Banks& banks, doc::Colour edge) {
  canvas.paint(banks.outline(), page::mix(canvas.paper(), edge, 0.2), canvas.pen(edge, 0.7));
  doc::Path teeth;
  for (size_t i = 1; i + 1 < banks.left.size(); ++i) {
    const Points &lip = i % 2 == 0 ? banks.left : banks.right,
                 &opposite = i % 2 == 0 ? banks.right : banks.left;
    const Point along = (lip[i + 1] - lip[i - 1]) * 0.2;
    teeth.append(
        doc::Path::polygon(Points{lip[i] - along, lip[i] + along, lip[i] * 0.58 + opposite[i] * 0.42}));
  }
  if (!teeth.empty()) canvas.solid(std::move(teeth), edge);
}

// A fine line within each bank, as an engraver shows water.
void add_ripples(Canvas& canvas, const Banks& banks, doc::Colour colour) {
  for (const double share : {0.2, 0.8}) {
    Points line;
    for (size_t i = 0; i < banks.left.size(); ++i)
      line.push_back(banks.left[i] * share + banks.right[i] * (1 - share));
    canvas.stroke(doc::Path::polyline(line), canvas.pen(colour, 0.3, {share < 0.5 ? 17.0 : 11.0, 4}));
  }
}

}  // namespace

void draw_watercourse(Canvas& canvas, const Sketch::Feature& feature, bool casing) {
  const bool is_ravine = feature.motif == Motif::ravine;
  const Points line = outline_of(canvas, feature);
  const Banks banks = banks_of(canvas, feature, line);
  const doc::Colour edge = feature.colour ? page::mix(*feature.colour, page::black, 0.3)
                           : is_ravine    ? ravine_edge
                                          : river_bank;
  const Length width = canvas.width_of_line(feature);
  if (casing && is_ravine) return draw_ravine(canvas, banks, edge);
  if (casing)
    return canvas.stroke(banks.outline(), canvas.pen(edge, 1.1)),
           keep_out_of_lakes(canvas, bounds_of(line).inset(-width));
  if (!is_ravine) {
    canvas.paint(banks.outline(),
                 feature.colour ? page::mix(page::white, *feature.colour, 0.3) : river_water);
    if (width > canvas.fine(6) && feature.hexsides.empty())
      add_ripples(canvas, banks, page::mix(edge, page::white, 0.4));
  }
  canvas.label_along(
      canvas.lettering(feature.words, Canvas::Voice::place, page::mix(edge, canvas.ink(), 0.3)), line,
      width > canvas.fine(12) && !is_ravine
          ? 0_pt
          : width / 2 + canvas.em(8) + (feature.hexsides.empty() ? 0_pt : canvas.cell_size() * 0.15));
}

}  // namespace muster::aids

// Ground that fills hexes or runs along hexsides. Each hex is drawn by itself, so the work grows only as they
// do, and a hex looks the same in any crop of its map.
#include <algorithm>
#include <cmath>

#include "aids/map/ground.h"

namespace muster::aids {
namespace {

using game::Cell;
using game::Motif;
using Cells = std::set<Cell>;

Scatter scatter_at(long x, long y) {
  return Scatter(static_cast<uint64_t>(x) * 1'000'003 + static_cast<uint64_t>(y));
}

bool has_slopes(Motif motif) { return motif == Motif::hill || motif == Motif::ridge; }

class HexAreaPainter {
 public:
  HexAreaPainter(Canvas& canvas, const Sketch::Feature& feature)
      : canvas_(canvas), feature_(feature), ground_(ground_of(feature)), size_(canvas.cell_size()) {}

  void paint() {
    const Cells cells = cells_shown();
    if (cells.empty()) return;
    const Motif motif = feature_.motif;
    const std::vector<Points> outlines = outlines_of(cells);
    const doc::Path edge = edge_of(outlines);
    if (motif == Motif::woods)
      canvas_.solid(doc::Path(edge).move_by(step_along(shadow_degrees, canvas_.fine(1.1))), ground_.line);
    const bool soft = ground_.spacing > 0 && motif != Motif::woods && !game::is_settlement(motif);
    const doc::Stroke pen =
        soft ? canvas_.pen(ground_.line, 0.5, {0.9, 1.6}) : canvas_.pen(ground_.line, 0.5);
    canvas_.paint(edge, canvas_.sketch.fills || !soft ? std::optional(ground_.wash) : std::nullopt,
                  motif == Motif::clear || game::is_water(motif) ? std::nullopt : std::optional(pen));
    if (game::is_water(motif)) add_shore(outlines, edge), canvas_.stroke(edge, canvas_.pen(ground_.line, 1));
    if (motif == Motif::field) draw_furrows(canvas_, edge, 30, ground_.line);
    if (has_slopes(motif)) add_slopes(cells, outlines);
    if (ground_.spacing > 0 && size_ >= 11_pt) add_symbols(cells);
    add_name();
  }

 private:
  // Ground at the edge of the grid goes on to the frame.
  Cells cells_shown() const {
    constexpr int beyond = 3;
    const game::Grid& grid = canvas_.sketch.map.grid;
    const auto [first, last] = canvas_.cells_in_view(beyond + 1);
    const int reach = game::is_settlement(feature_.motif) ? 0 : beyond;
    Cells cells;
    for (const Cell cell : feature_.cells) {
      if (cell.column < first.column || cell.column > last.column || cell.row < first.row ||
          cell.row > last.row)
        continue;
      const int east = cell.column + (cell.column == grid.columns - 1 ? reach : 0),
                bottom = cell.row + (cell.row == grid.rows - 1 ? reach : 0);
      for (int column = cell.column == 0 ? -reach : cell.column; column <= east; ++column) {
        for (int row = cell.row == 0 ? -reach : cell.row; row <= bottom; ++row) cells.insert({column, row});
      }
    }
    return cells;
  }

  bool keeps_corners() const {
    return game::is_settlement(feature_.motif) || feature_.motif == Motif::field ||
           feature_.motif == Motif::clear;
  }

  // Corners are cut and edges wander, but too little to leave a doubt about any hex.
  std::vector<Points> outlines_of(const Cells& cells) const {
    std::vector<Points> hexes;
    for (const Cell cell : cells) hexes.push_back(canvas_.corners(cell));
    std::vector<Points> outlines = joined_outlines(hexes);
    if (keeps_corners()) return outlines;
    const Point origin = canvas_.place(canvas_.sketch.map.centre_of({}));
    // The crowns along the edge of a wood bulge out again.
    const double inset = feature_.motif != Motif::woods ? 0 : runs_clockwise(hexes[0]) ? 0.055 : -0.055;
    for (Points& outline : outlines) {
      Points eased;
      for (size_t i = 0; i < outline.size(); ++i) {
        const Point from = outline[i], to = outline[(i + 1) % outline.size()];
        for (const double share : {0.22, 0.78}) {
          const Point at = from + (to - from) * share;
          Scatter scatter = scatter_at(std::lround((at.x - origin.x) / size_ * 9.1),
                                       std::lround((at.y - origin.y) / size_ * 9.1));
          eased.push_back(at +
                          step_along(degrees_along(from, to) + 90, size_ * (inset + 0.035 * scatter.next())));
        }
      }
      outline = std::move(eased);
    }
    return outlines;
  }

  doc::Path edge_of(const std::vector<Points>& outlines) const {
    doc::Path edge;
    for (const Points& outline : outlines) {
      const bool is_scalloped = feature_.motif == Motif::woods && size_ >= 11_pt && outline.size() < 1500;
      edge.append(keeps_corners() ? doc::Path::polygon(outline)
                  : is_scalloped
                      ? scalloped(smooth_points(outline, true), size_ * 0.16, Scatter(outline.size()))
                      : smooth_path(outline, true));
    }
    return edge;
  }

  // Fine lines follow the shore, as an engraver shows water. Each is the edge of a stroke that the next
  // hides.
  void add_shore(const std::vector<Points>& outlines, const doc::Path& edge) {
    const doc::Colour water = canvas_.sketch.fills ? ground_.wash : page::white;
    doc::Marks ripples;
    for (const double depth : {8.5, 4.8, 2.2}) {
      for (const bool is_line : {true, false}) {
        const doc::Colour colour = is_line ? page::mix(ground_.line, ground_.wash, 0.25 + depth / 18) : water;
        ripples.emplace_back(
            doc::Shape{.path = edge, .stroke = canvas_.pen(colour, depth * 2 + (is_line ? 0.7 : 0))});
      }
    }
    canvas_.drawing.marks.emplace_back(doc::Layer{.marks = std::move(ripples), .clip = edge});
    if (!canvas_.sketch.fills) draw_furrows(canvas_, edge, 0, page::mix(ground_.line, page::white, 0.4));
    const bool clockwise = runs_clockwise(canvas_.corners({}));
    for (const Points& outline : outlines) {
      if (runs_clockwise(outline) == clockwise) canvas_.lakes.push_back(smooth_points(outline, true));
    }
  }

  // The ground rises by a step for each ring of hexes.
  void add_slopes(Cells cells, std::vector<Points> outlines) {
    const double inward = runs_clockwise(canvas_.corners({})) ? 90 : -90;
    const Length longest = size_ * (feature_.motif == Motif::ridge ? 0.3 : 0.19);
    const Rect shown = canvas_.frame().inset(-size_);
    for (int level = 1; size_ >= 11_pt; ++level) {
      doc::Path hachures;
      for (const Points& outline : outlines) {
        Points ring = smooth_points(outline, true, 3);
        ring.push_back(ring.front());
        Scatter scatter(outline.size());
        for (const Station& foot : stations_along(ring, std::max(canvas_.fine(2.8), 1.8_pt))) {
          const Length length = longest * (0.8 + 0.2 * scatter.next());
          if (shown.contains({foot.at.x, foot.at.y}))
            hachures.append(hachure(canvas_, foot.at, foot.degrees + inward, length));
        }
      }
      canvas_.drawing.marks.emplace_back(
          doc::Layer{.marks = {doc::Shape{std::move(hachures), page::mix(ground_.line, canvas_.ink(), 0.1)}},
                     .gives_way = canvas_.fine(1.5)});
      cells = inner_cells(cells);
      if (cells.empty() || level >= feature_.contours) return;
      outlines = outlines_of(cells);
      canvas_.paint(edge_of(outlines), page::mix(ground_.wash, ground_.line, std::min(0.12 * level, 0.4)),
                    canvas_.pen(page::mix(ground_.wash, ground_.line, 0.6), 0.3));
    }
  }

  Cells inner_cells(const Cells& cells) const {
    Cells inner;
    for (const Cell cell : cells) {
      if (std::ranges::all_of(canvas_.sketch.map.grid.neighbours_of(cell),
                              [&](Cell other) { return cells.contains(other); }))
        inner.insert(cell);
    }
    return inner;
  }

  // Between symbols, as a share of a hex. Small hexes have fewer, so that each can still be made out.
  double pitch() const {
    const double usual = !feature_.icon.empty()               ? 0.36
                         : feature_.motif == Motif::mountains ? 0.36
                         : feature_.motif == Motif::town      ? 0.165
                         : feature_.motif == Motif::village   ? 0.2
                         : feature_.motif == Motif::woods     ? 0.24
                                                              : 0.27;
    return size_ < 28_pt ? std::min(usual * 1.3, 0.36) : usual;
  }

  void add_symbols(const Cells& cells) {
    Symbols symbols(canvas_, feature_, ground_);
    const Length gap = size_ * pitch(),
                 radius = gap * symbols.radius() * (feature_.motif == Motif::village ? 1.4 : 1.05);
    const Rect shown = page::intersection(canvas_.frame(), canvas_.ground()).inset(-size_ * 0.6);
    for (const Cell cell : cells) {
      const Point centre = canvas_.place(canvas_.sketch.map.centre_of(cell));
      if (shown.contains({centre.x, centre.y}))
        strew(symbols, centre, gap, radius, scatter_at(cell.column, cell.row));
    }
    canvas_.drawing.marks.emplace_back(
        doc::Layer{.marks = std::move(symbols).finish(), .gives_way = radius * 0.95});
  }

  // A town's blocks line up in streets. Anything else is on a jittered lattice.
  void strew(Symbols& symbols, Point centre, Length gap, Length radius, Scatter scatter) const {
    const bool has_streets = feature_.motif == Motif::town && feature_.icon.empty();
    const double degrees = has_streets ? 40 * scatter.next() : 0, jitter = has_streets ? 0 : 0.13;
    const doc::Transform turn = doc::Transform::turn(degrees);
    const int most = static_cast<int>(size_ * 0.6 / gap) + 1;
    for (int row = -most; row <= most; ++row) {
      for (int column = -most; column <= most; ++column) {
        const Point plain = has_streets ? Point{gap * column, gap * row}
                                        : Point{gap * (column + (row % 2 == 0 ? 0 : 0.5)), gap * 0.86 * row};
        if (distance_between(plain, {}) + radius * 0.8 > size_ * 0.51) continue;
        const Point at =
            centre + turn.apply(plain) + Point{gap * jitter * scatter.next(), gap * jitter * scatter.next()};
        const Length own = radius * (1 + (has_streets ? 0.05 : 0.15) * scatter.next());
        if (!canvas_.is_taken(at, own * 0.85)) symbols.add(at, own, scatter, degrees);
        scatter.next();
      }
    }
  }

  // A place is named just outside its hexes, where no number stands. Other ground is named within them.
  void add_name() {
    if (feature_.words.empty()) return;
    const bool is_place = game::is_settlement(feature_.motif);
    doc::Lettering lettering =
        canvas_.lettering(feature_.words, Canvas::Voice::place,
                          is_place ? canvas_.ink() : page::mix(ground_.line, canvas_.ink(), 0.6));
    const Points centres = canvas_.places(feature_);
    const Rect box = bounds_of(centres).inset(-size_ / 2);
    const Point middle =
        std::ranges::min(centres, {}, [&](Point at) { return distance_between(at, box.centre()); });
    if (!is_place) {
      lettering.letter_spacing = 0.08;
      return canvas_.label_within(std::move(lettering), middle + Point{0_pt, size_ * 0.08}, box);
    }
    lettering.text = doc::bold(std::move(lettering.text));
    const Point top = std::ranges::min(centres, {}, &Point::y),
                bottom = std::ranges::max(centres, {}, &Point::y);
    const Point left = std::ranges::min(centres, {}, &Point::x),
                right = std::ranges::max(centres, {}, &Point::x);
    const Length half = size_ * 0.52;
    using doc::VerticalAlign;
    canvas_.add_label(std::move(lettering),
                      {{top - Point{0_pt, half}, doc::Align::centre, VerticalAlign::bottom},
                       {right + Point{half * 1.1, 0_pt}, doc::Align::left, VerticalAlign::bottom},
                       {left - Point{half * 1.1, 0_pt}, doc::Align::right, VerticalAlign::bottom},
                       {bottom + Point{0_pt, half}, doc::Align::centre, VerticalAlign::top}});
  }

  Canvas& canvas_;
  const Sketch::Feature& feature_;
  Ground ground_;
  Length size_;
};

}  // namespace

void draw_hex_area(Canvas& canvas, const Sketch::Feature& feature) {
  HexAreaPainter(canvas, feature).paint();
}

// High ground falls away from a crest. Any other is a band, with its symbols in a row.
void draw_hexside_area(Canvas& canvas, const Sketch::Feature& feature) {
  const Ground ground = ground_of(feature);
  const Points line = outline_of(canvas, feature);
  const doc::Path path = smooth_path(canvas.places(feature), false);
  const Length width =
      feature.width ? canvas.size(feature.width, 0) : std::min(canvas.cell_size() * 0.26, canvas.fine(14));
  const bool is_crest = has_slopes(feature.motif) || feature.motif == Motif::mountains;
  if (!is_crest) canvas.stroke(path, {ground.line, width + canvas.fine(0.8), {}, true});
  canvas.stroke(path,
                {canvas.sketch.fills ? page::mix(ground.wash, ground.line, is_crest ? 0.12 : 0) : page::white,
                 width,
                 {},
                 true});
  Scatter scatter = scatter_for(feature);
  doc::Path hachures;
  Symbols symbols(canvas, feature, ground);
  for (const Station& station :
       stations_along(line, is_crest ? std::max(canvas.fine(2.4), 1.6_pt) : width * 0.75)) {
    if (!is_crest && ground.spacing > 0) symbols.add(station.at, width * 0.36, scatter);
    for (const double side : {-90, 90}) {
      const Length length = width * (0.46 + 0.08 * scatter.next());
      if (is_crest)
        hachures.append(hachure(canvas, station.at + step_along(station.degrees + side, length),
                                station.degrees - side, length));
    }
  }
  for (doc::Mark& mark : std::move(symbols).finish()) canvas.drawing.marks.push_back(std::move(mark));
  if (is_crest)
    canvas.solid(std::move(hachures), ground.line), canvas.stroke(path, canvas.pen(ground.line, 1.1));
  canvas.label_along(
      canvas.lettering(feature.words, Canvas::Voice::place, page::mix(ground.line, canvas.ink(), 0.6)), line,
      width / 2 + canvas.cell_size() * 0.15 + canvas.em(6));
}

}  // namespace muster::aids

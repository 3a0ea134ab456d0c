// The whole map: its ground, grid, frame, scale and north point.
#include "aids/map/sketch.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "aids/map/canvas.h"
#include "aids/round_step.h"

namespace muster::aids {
namespace {

using GridKind = game::Grid::Kind;

constexpr Length border = 3_pt;  // from the edge of the ground to the outside of its heavy frame
constexpr doc::Colour grid_colour = page::rgb(0xD3CAB2);

// The terrain from one motif up to, but without, another.
void draw_terrain(Canvas& canvas, game::Motif from, game::Motif until) {
  const std::vector<Sketch::Feature>& features = canvas.sketch.features;
  auto first = std::ranges::find_if(features, [&](const auto& feature) { return feature.motif >= from; });
  while (first != features.end() && first->motif < until) {
    // Streams join rivers, so they are one kind here.
    const auto kind_of = [](game::Motif motif) {
      return motif == game::Motif::stream ? game::Motif::river : motif;
    };
    const auto last = std::find_if(first, features.end(), [&](const auto& feature) {
      return kind_of(feature.motif) != kind_of(first->motif);
    });
    for (const Sketch::Feature& feature : std::span(first, last)) {
      game::is_linear(feature.motif) ? draw_line(canvas, feature, true)
      : game::is_area(feature.motif) ? draw_area(canvas, feature)
                                     : draw_work(canvas, feature);
    }
    for (const Sketch::Feature& feature : std::span(first, last)) {
      if (game::is_linear(feature.motif)) draw_line(canvas, feature, false);
    }
    first = last;
  }
}

// `offset` is from the cell's middle.
void number_cell(Canvas& canvas, game::Cell cell, Point offset, bool haloed) {
  const game::Surface& map = canvas.sketch.map;
  doc::Lettering number{map.reference_of(cell),
                        {canvas.place(map.centre_of(cell)) + offset},
                        "label",
                        std::clamp(canvas.size(map.grid.size, 0) * 0.12, theme::smallest_text, 14_pt),
                        canvas.sketch.colours.muted};
  if (haloed) number.halo = page::white;
  canvas.numbers.push_back({std::move(number), {}, true});
}

void number_cells(Canvas& canvas) {
  const game::Grid& grid = canvas.sketch.map.grid;
  const Length across = canvas.size(grid.size, 0);
  // Where cells are too small for every number, a lattice of them is numbered.
  const int stride = across >= 20_pt ? 1 : static_cast<int>(std::min(std::ceil(40_pt / across), 1e6));
  // As high in the cell as they can go, with those of the top row still clear of the frame.
  const Length highest =
      grid.kind == GridKind::pointy_hexes ? across * 0.36 : std::min(across * 0.32, across / 2 - 8.5_pt);
  const Length rise = stride > 1 ? 0_pt : highest;
  std::set<game::Cell> filled;
  for (const Sketch::Feature& feature : canvas.sketch.features)
    filled.insert(feature.cells.begin(), feature.cells.end());
  for (int column = 0; column < grid.columns; column += stride) {
    for (int row = 0; row < grid.rows; row += stride)
      number_cell(canvas, {column, row}, {0_pt, -rise}, filled.contains({column, row}));
  }
}

void draw_hexes(Canvas& canvas) {
  const game::Grid& grid = canvas.sketch.map.grid;
  doc::Path lines;
  for (int column = 0; column < grid.columns; ++column) {
    for (int row = 0; row < grid.rows; ++row) lines.append(doc::Path::polygon(canvas.corners({column, row})));
  }
  canvas.stroke(std::move(lines),
                canvas.pen(page::mix(grid_colour, page::black, canvas.sketch.picture ? 0.6 : 0.15), 0.45));
}

// Squares are named from the top. If nothing names them, they start from the corner that distances do.
double first_row_height(const Sketch& sketch) {
  const game::Surface& map = sketch.map;
  const auto names_cell = [&](const game::Feature& feature) {
    return !feature.cells.empty() || map.cell_named(feature.place.id);
  };
  if (map.grid.references || std::ranges::any_of(sketch.features, names_cell)) return map.grid.size;
  return map.height - map.grid.size * (map.grid.rows - 1);
}

void draw_grid(Canvas& canvas) {
  const game::Grid& grid = canvas.sketch.map.grid;
  if (grid.kind == GridKind::none) return;
  if (grid.kind != GridKind::squares) return draw_hexes(canvas);
  const Length side = canvas.size(grid.size, 0);
  const Rect frame = canvas.frame();
  doc::Path lines;
  const Point corner =
      canvas.place({0, canvas.sketch.map.height + grid.size - first_row_height(canvas.sketch)});
  for (int column = 1; column < grid.columns; ++column)
    lines.move_to({corner.x + side * column, 0_pt}).line_to({corner.x + side * column, frame.height});
  for (int row = 1; row < grid.rows; ++row)
    lines.move_to({0_pt, corner.y + side * row}).line_to({frame.width, corner.y + side * row});
  canvas.stroke(std::move(lines),
                canvas.pen(page::mix(grid_colour, page::black, canvas.sketch.picture ? 0.6 : 0), 0.4));
}

// The grid is pale, and would cut up lines. It crosses roads and rivers only where they are broad enough to
// play on.
game::Motif first_motif_over_grid(const Sketch& sketch) {
  const bool broad = std::ranges::any_of(sketch.features, [&](const Sketch::Feature& feature) {
    return game::is_linear(feature.motif) && feature.width > sketch.map.grid.size / 2;
  });
  return broad ? game::Motif::railway : game::Motif::ravine;
}

// A cross at the middle of each piece of terrain, with its distances from the two edges.
void draw_measurements(Canvas& canvas) {
  const game::Surface& map = canvas.sketch.map;
  const doc::Colour colour = canvas.sketch.colours.accent;
  for (const Sketch::Feature& feature : canvas.sketch.features) {
    if (!game::is_terrain(feature.motif) || game::is_linear(feature.motif) || !feature.cells.empty())
      continue;
    const game::MapPoint middle = game::middle_of(map, feature);
    const Point at = canvas.place(middle);
    // A lettered point marks the place well enough.
    if (!canvas.has_marker_near(at, 2_pt))
      canvas.stroke(doc::Path::line(at - Point{4_pt, 0_pt}, at + Point{4_pt, 0_pt})
                        .append(doc::Path::line(at - Point{0_pt, 4_pt}, at + Point{0_pt, 4_pt})),
                    canvas.pen(colour, 1));
    canvas.label_beside(canvas.lettering(distance_text(map, middle.x) + ", " + distance_text(map, middle.y),
                                         Canvas::Voice::order, colour),
                        Rect{at.x, at.y}.inset(-4_pt));
  }
}

doc::Drawing draw_ground(const Sketch& sketch, Length unit, double detail, bool numbered,
                         const doc::Room& room = {}) {
  Canvas canvas(sketch, unit, detail);
  draw_features(canvas, numbered);
  if (sketch.measured) draw_measurements(canvas);
  if (!numbered) draw_cartouche(canvas, room);
  draw_north(canvas);
  return framed(canvas, {canvas.ink(), room.width > 0_pt ? 0.5_pt : 1_pt});
}

doc::Colour grey_of(doc::Colour colour) {
  return page::mix(page::black, page::white, page::lightness(colour));
}

void make_grey(doc::Lettering& lettering) {
  if (lettering.colour) lettering.colour = grey_of(*lettering.colour);
}

void make_grey(doc::Marks& marks) {
  for (doc::Mark& mark : marks) {
    if (auto* layer = std::get_if<doc::Layer>(&mark)) make_grey(layer->marks);
    if (auto* icon = std::get_if<doc::Icon>(&mark)) icon->colour = grey_of(icon->colour);
    if (auto* lettering = std::get_if<doc::Lettering>(&mark)) make_grey(*lettering);
    auto* shape = std::get_if<doc::Shape>(&mark);
    if (shape != nullptr && shape->fill) shape->fill = grey_of(*shape->fill);
    if (shape != nullptr && shape->stroke) shape->stroke->colour = grey_of(shape->stroke->colour);
  }
}

void move_drawing(doc::Drawing& drawing, Point by) {
  drawing.marks = {doc::Layer{std::move(drawing.marks), doc::Transform::move(by)}};
  for (Rect& obstacle : drawing.obstacles) obstacle = obstacle.moved(by);
  for (doc::Label& label : drawing.labels) {
    label.lettering.place.at = label.lettering.place.at + by;
    for (doc::Placement& place : label.alternatives) place.at = place.at + by;
  }
  drawing.frame = drawing.frame->moved(by);
}

// A table is measured in feet, so steps of 6 and 12 suit inches better than 5 and 10.
double even_step(const game::Surface& map, double least) {
  return map.units == game::Units::inches && least > 2
             ? (least <= 6 ? 6 : 12 * round_step(std::max(least / 12, 1.0)))
             : round_step(least);
}

void add_edge_text(doc::Drawing& drawing, const std::string& text, Point at,
                   doc::Align align = doc::Align::centre) {
  drawing.marks.emplace_back(doc::Lettering{text, {at, align}});
}

void add_references(const game::Surface& map, const Rect& frame, doc::Drawing& drawing) {
  const Length side = frame.width * (map.grid.size / map.width);
  const int stride = static_cast<int>(std::min(std::ceil(13_pt / side), 1e6));
  for (int column = 0; column < map.grid.columns; column += stride) {
    const std::string reference = map.reference_of({column, 0});
    add_edge_text(drawing, reference.substr(0, reference.size() - 1),
                  {std::min(frame.x + side * (column + 0.5), frame.right() - 4_pt), frame.y - 6_pt - border});
  }
  for (int row = 0; row < map.grid.rows; row += stride) {
    add_edge_text(drawing, std::to_string(row + 1),
                  {frame.x - 3_pt - border, std::min(frame.y + side * (row + 0.5), frame.bottom() - 4_pt)},
                  doc::Align::right);
  }
}

void add_edge_distances(const Sketch& sketch, const Rect& frame, doc::Drawing& drawing) {
  const game::Surface& map = sketch.map;
  const Length unit = frame.width / map.width;
  // On a map of squares, the distances are those of their lines.
  const bool has_squares = map.grid.kind == GridKind::squares;
  const double step =
      has_squares ? map.grid.size * std::ceil(26_pt / (unit * map.grid.size)) : even_step(map, 32_pt / unit);
  const double lowest = has_squares ? std::fmod(map.height - first_row_height(sketch) + 1e-9, step) : 0;
  doc::Path ticks;
  for (int i = 1; i * step < map.width; ++i) {
    const Point at{frame.x + unit * (i * step), frame.y};
    ticks.move_to(at).line_to(at + Point{0_pt, 4_pt});
    add_edge_text(drawing, distance_text(map, i * step), at - Point{0_pt, 6_pt + border});
  }
  for (int i = lowest > 1e-6 ? 0 : 1; lowest + i * step < map.height; ++i) {
    const Point at{frame.x, frame.bottom() - unit * (lowest + i * step)};
    ticks.move_to(at).line_to(at + Point{4_pt, 0_pt});
    add_edge_text(drawing, distance_text(map, lowest + i * step), at - Point{3_pt + border, 0_pt},
                  doc::Align::right);
  }
  drawing.marks.emplace_back(
      doc::Shape{.path = std::move(ticks), .stroke = doc::Stroke{sketch.colours.ink, 0.7_pt}});
}

bool has_references(const game::Surface& map) {
  return map.grid.kind != GridKind::none && map.grid.references;
}

}  // namespace

void draw_features(Canvas& canvas, bool numbered) {
  const Sketch& sketch = canvas.sketch;
  canvas.paint(doc::Path::rectangle(canvas.frame()), canvas.paper());
  if (sketch.picture) {
    const Rect whole = bounds_of({canvas.place({0, 0}), canvas.place({sketch.map.width, sketch.map.height})});
    canvas.drawing.marks.emplace_back(doc::Picture{sketch.picture, whole, true, sketch.map.image.span()});
  }
  draw_terrain(canvas, game::Motif::field, first_motif_over_grid(sketch));
  draw_grid(canvas);
  if (numbered) number_cells(canvas);
  draw_terrain(canvas, first_motif_over_grid(sketch), game::Motif::zone);
  for (const Sketch::Feature& feature : sketch.features) {
    if (!game::is_terrain(feature.motif)) draw_marker(canvas, feature);
  }
}

doc::Drawing framed(Canvas& canvas, const doc::Stroke& edge) {
  doc::Drawing& drawing = canvas.drawing;
  // Troops and orders are named last but matter most, so they choose their places first.
  std::ranges::reverse(drawing.labels);
  std::ranges::move(canvas.numbers, std::back_inserter(drawing.labels));
  drawing.marks = {
      doc::Layer{.marks = std::move(drawing.marks), .clip = doc::Path::rectangle(canvas.frame())}};
  canvas.stroke(doc::Path::rectangle(canvas.frame().inset(edge.width / 2)), edge);
  drawing.frame = canvas.frame().inset(3_pt);
  if (canvas.sketch.fills) return std::move(drawing);
  make_grey(drawing.marks);
  for (doc::Label& label : drawing.labels) make_grey(label.lettering);
  return std::move(drawing);
}

void add_scale_bar(const Sketch& sketch, Length unit, const Rect& frame, doc::Drawing& drawing) {
  constexpr int parts = 4;
  const double distance = even_step(sketch.map, frame.width / unit / 8);
  const Rect bar{frame.x + 0.5_pt, frame.bottom() + 9_pt, unit * distance, 3.5_pt};
  for (int part = 0; part < parts; ++part) {
    const doc::Path path =
        doc::Path::rectangle({bar.x + bar.width * part / parts, bar.y, bar.width / parts, bar.height});
    drawing.marks.emplace_back(doc::Shape{path, part % 2 == 0 ? sketch.colours.ink : page::white,
                                          doc::Stroke{sketch.colours.ink, 0.6_pt}});
  }
  add_edge_text(drawing, distance_text(sketch.map, distance), {bar.right() + 4_pt, bar.centre().y},
                doc::Align::left);
  if (frame.width > 180_pt)
    add_edge_text(drawing, sketch.extent, {frame.right(), bar.centre().y}, doc::Align::right);
}

doc::Drawing draw_map(const Sketch& sketch, const doc::Room& room) {
  const game::Surface& map = sketch.map;
  // A set-up plan's margin is for distances, so its squares are named only if its table speaks of them.
  const bool references_in_margin =
      has_references(map) && map.grid.kind == GridKind::squares &&
      (!sketch.measured ||
       std::ranges::all_of(sketch.features, [](const auto& feature) { return feature.cells.empty(); }));
  const Point margin = Point{border, border} + (sketch.measured        ? Point{26_pt, 12_pt}
                                                : references_in_margin ? Point{13_pt, 12_pt}
                                                                       : Point());
  const Length unit = std::min(std::max(room.width - margin.x - border, 20_pt) / map.width,
                               std::max(room.height - margin.y - scale_strip, 20_pt) / map.height);
  // A small map has finer symbols and lettering, so that they crowd it less.
  const double detail = std::clamp(unit * std::max(map.width, map.height) / 160_mm, 0.85, 1.0);
  doc::Drawing drawing =
      draw_ground(sketch, unit, detail, has_references(map) && !references_in_margin, room);
  const Rect frame{margin.x, margin.y, drawing.size.width, drawing.size.height};
  move_drawing(drawing, margin);
  drawing.size = {frame.right() + border, frame.bottom() + scale_strip};
  drawing.marks.emplace_back(doc::Shape{.path = doc::Path::rectangle(frame.inset(0.7_pt - border)),
                                        .stroke = doc::Stroke{sketch.colours.ink, 1.4_pt}});
  if (sketch.measured) add_edge_distances(sketch, frame, drawing);
  if (references_in_margin && !sketch.measured) add_references(map, frame, drawing);
  add_scale_bar(sketch, unit, frame, drawing);
  return drawing;
}

doc::Drawing draw_table(const Sketch& sketch) {
  const Length unit = *game::table_length(sketch.map.units);
  return draw_ground(sketch, unit, std::clamp(unit * sketch.map.width / 250_mm, 1.0, 6.0),
                     has_references(sketch.map));
}

doc::Drawing draw_swatch(const Sketch& sketch, const Sketch::Feature& feature) {
  Sketch sample{.map = {.width = 20, .height = 11}, .colours = sketch.colours, .fills = sketch.fills};
  Sketch::Feature& one = sample.features.emplace_back(Sketch::Feature{
      {.motif = feature.motif, .contours = 2}, {}, feature.colour, feature.icon, feature.side_number});
  const bool area = game::is_area(feature.motif);
  one.points = game::is_linear(feature.motif) ? std::vector<game::MapPoint>{{-2, 5.5}, {22, 5.5}}
                                              : std::vector<game::MapPoint>{{10, 5.5}};
  // Dead level, a thin casing can vanish on a screen.
  if (game::is_linear(feature.motif) && is_curved(feature.motif)) one.points = {{-2, 5}, {22, 6}};
  if (area) one.width = 18, one.depth = feature.motif == game::Motif::ridge ? 7.5 : 9.5;
  if (feature.motif == game::Motif::mountains) one.width = 24, one.depth = 15;
  if (feature.motif > game::Motif::bridge && game::is_terrain(feature.motif))
    one.width = feature.motif == game::Motif::building ? 11 : 7.5;
  if (feature.motif == game::Motif::river || feature.motif == game::Motif::ravine) one.width = 7;
  const bool crosses = feature.motif == game::Motif::ford || feature.motif == game::Motif::bridge;
  if (crosses)
    sample.features.insert(sample.features.begin(),
                           {{.motif = game::Motif::river, .points = {{10, -2}, {10, 13}}, .width = 8}});
  Canvas canvas(sample, 1_pt, game::is_linear(feature.motif) ? 0.8 : area ? 0.7 : 0.55);
  game::is_terrain(feature.motif) ? draw_terrain(canvas, game::Motif::field, game::Motif::zone)
                                  : draw_marker(canvas, sample.features.back());
  if (!sketch.fills) make_grey(canvas.drawing.marks);
  return {
      canvas.drawing.size,
      {doc::Layer{.marks = std::move(canvas.drawing.marks), .clip = doc::Path::rectangle(canvas.frame())}}};
}

std::string distance_text(const game::Surface& map, double distance) {
  // To the half inch or so: nobody sets out terrain more closely.
  const int parts = map.width >= 20 ? 2 : map.width >= 2 ? 20 : 1000;
  return typeset_number(Rational(std::lround(distance * parts)) / parts) +
         std::string(game::unit_sign(map.units));
}

}  // namespace muster::aids

// The whole map: its ground, grid, frame, scale and north point.
#include "aids/map/sketch.h"

#include <algorithm>
#include <cmath>

#include "aids/map/troops.h"
#include "aids/round_step.h"

namespace muster::aids {
namespace {

using GridKind = game::Grid::Kind;

constexpr Length border = 3_pt;  // from the edge of the ground to the outside of its heavy frame

// Lines and works that lie far outside a crop would only swell its file.
bool may_show(const Canvas& canvas, const Sketch::Feature& feature) {
  if (!canvas.has_hexes() || (game::is_area(feature.motif) && feature.hexsides.empty())) return true;
  const Length reach = canvas.cell_size() * 2 + canvas.size(std::max(feature.width, feature.depth), 0);
  return bounds_of(canvas.places(feature)).inset(-reach).overlaps(canvas.frame());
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

doc::Drawing draw_ground(const Sketch& sketch, const game::MapBox& shown, Length unit, double detail,
                         bool numbered, const doc::Room& room = {}) {
  Canvas canvas(sketch, unit, detail,
                Canvas::Window{{shown.west, shown.north}, shown.width(), shown.height()});
  draw_features(canvas, numbered);
  if (sketch.measured) draw_measurements(canvas);
  if (!numbered) draw_cartouche(canvas, room);
  // Every hex of a board is played on, so its north point stands beside them.
  const bool is_board = sketch.map.grid.is_field, is_on_page = room.width > 0_pt;
  if (!is_board || (is_on_page && sketch.map.north != 0)) draw_north(canvas);
  if (is_on_page || !is_board) return framed(canvas, doc::Stroke{canvas.ink(), is_on_page ? 0.5_pt : 1_pt});
  canvas.stroke(doc::Path::rectangle(canvas.ground().inset(-0.6_pt)), {canvas.ink(), 1.2_pt});
  const Rect in_use = canvas.place_box(box_in_use(sketch));
  doc::Drawing drawing = framed(canvas, {});
  drawing.frame = in_use;
  return drawing;
}

doc::Colour grey_of(doc::Colour colour) {
  return page::mix(page::black, page::white, page::lightness(colour));
}

void make_lettering_grey(doc::Lettering& lettering) {
  if (lettering.colour) lettering.colour = grey_of(*lettering.colour);
}

// A river or a coast may run far outside a part of a board. Symbols are drawn only near it anyway.
void crop_marks(doc::Marks& marks, const Rect& view) {
  for (doc::Mark& mark : marks) {
    if (auto* shape = std::get_if<doc::Shape>(&mark)) *shape = page::cropped(*shape, view);
    auto* layer = std::get_if<doc::Layer>(&mark);
    if (layer == nullptr || layer->gives_way || layer->accent) continue;
    const Rect inner = layer->transform.inverse().apply(view);
    layer->clip = layer->clip.cut_short(inner);
    crop_marks(layer->marks, inner);
  }
  std::erase_if(marks, [](const doc::Mark& mark) {
    const auto* shape = std::get_if<doc::Shape>(&mark);
    return shape != nullptr && shape->path.empty();
  });
}

void move_drawing(doc::Drawing& drawing, Point by) {
  doc::Layer moved{std::exchange(drawing.marks, {}), doc::Transform::move(by)};
  drawing.marks.emplace_back(std::move(moved));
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
    const std::string reference = map.reference_of(game::Cell{column, 0});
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

void make_grey(doc::Marks& marks) {
  for (doc::Mark& mark : marks) {
    if (auto* layer = std::get_if<doc::Layer>(&mark)) make_grey(layer->marks);
    if (auto* icon = std::get_if<doc::Icon>(&mark)) icon->colour = grey_of(icon->colour);
    if (auto* lettering = std::get_if<doc::Lettering>(&mark)) make_lettering_grey(*lettering);
    auto* shape = std::get_if<doc::Shape>(&mark);
    if (shape != nullptr && shape->fill) shape->fill = grey_of(*shape->fill);
    if (shape != nullptr && shape->stroke) shape->stroke->colour = grey_of(shape->stroke->colour);
  }
}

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
      if (!may_show(canvas, feature)) continue;
      game::is_linear(feature.motif) ? draw_line(canvas, feature, true)
      : game::is_area(feature.motif) ? draw_area(canvas, feature)
                                     : draw_work(canvas, feature);
    }
    for (const Sketch::Feature& feature : std::span(first, last)) {
      if (game::is_linear(feature.motif) && may_show(canvas, feature)) draw_line(canvas, feature, false);
    }
    first = last;
  }
}

void draw_features(Canvas& canvas, bool numbered) {
  const Sketch& sketch = canvas.sketch;
  const bool is_board = sketch.map.grid.is_field;
  canvas.paint(doc::Path::rectangle(is_board ? canvas.ground() : canvas.frame()), canvas.paper());
  if (sketch.picture) {
    canvas.drawing.marks.emplace_back(
        doc::Picture{sketch.picture, canvas.place_box({0, 0, sketch.map.width, sketch.map.height}), true,
                     sketch.map.image.span()});
  }
  doc::Marks ground = std::exchange(canvas.drawing.marks, {});
  draw_terrain(canvas, game::Motif::clear, first_motif_over_grid(sketch));
  draw_grid(canvas);
  if (numbered) number_cells(canvas);
  draw_terrain(canvas, first_motif_over_grid(sketch), game::Motif::zone);
  std::swap(ground, canvas.drawing.marks);
  if (is_board) {
    canvas.drawing.marks.emplace_back(
        doc::Layer{.marks = std::move(ground), .clip = doc::Path::rectangle(canvas.ground())});
  } else {
    std::ranges::move(ground, std::back_inserter(canvas.drawing.marks));
  }
  for (const Sketch::Feature& feature : sketch.features) {
    if (!game::is_terrain(feature.motif) && feature.motif < game::Motif::unit) draw_marker(canvas, feature);
  }
  draw_troops(canvas);
  for (const Sketch::Feature& feature : sketch.features) {
    if (feature.motif == game::Motif::label) draw_marker(canvas, feature);
  }
}

doc::Drawing framed(Canvas& canvas, const std::optional<doc::Stroke>& edge) {
  doc::Drawing& drawing = canvas.drawing;
  // Troops and orders are named last but matter most, so they choose their places first.
  std::ranges::reverse(drawing.labels);
  std::ranges::move(canvas.numbers, std::back_inserter(drawing.labels));
  if (canvas.has_hexes() && !canvas.frame().inset(-1_pt).contains(canvas.ground()))
    crop_marks(drawing.marks, canvas.frame().inset(-2_pt));
  doc::Layer clipped{.marks = std::exchange(drawing.marks, {}), .clip = doc::Path::rectangle(canvas.frame())};
  drawing.marks.emplace_back(std::move(clipped));
  if (edge) canvas.stroke(doc::Path::rectangle(canvas.frame().inset(edge->width / 2)), *edge);
  drawing.frame = canvas.frame().inset(3_pt);
  if (canvas.sketch.fills) return std::move(drawing);
  make_grey(drawing.marks);
  for (doc::Label& label : drawing.labels) make_lettering_grey(label.lettering);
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
      has_references(map) && map.grid.kind == GridKind::squares && !sketch.window &&
      (!sketch.measured ||
       std::ranges::all_of(sketch.features, [](const auto& feature) { return feature.cells.empty(); }));
  const Point margin = Point{border, border} + (sketch.measured        ? Point{26_pt, 12_pt}
                                                : references_in_margin ? Point{13_pt, 12_pt}
                                                                       : Point());
  const game::MapBox shown = sketch.window.value_or(box_in_use(sketch));
  // A board is measured in hexes.
  const Length strip = map.grid.is_field || sketch.window ? border : scale_strip;
  Length unit = std::min(std::max(room.width - margin.x - border, 20_pt) / shown.width(),
                         std::max(room.height - margin.y - strip, 20_pt) / shown.height());
  if (sketch.window && map.grid.has_hexes()) unit = std::min(unit, 60_pt / map.grid.size);
  // A small map has finer symbols and lettering, so that they crowd it less.
  const double detail = std::clamp(unit * std::max(shown.width(), shown.height()) / 160_mm, 0.85, 1.0);
  doc::Drawing drawing =
      draw_ground(sketch, shown, unit, detail, has_references(map) && !references_in_margin, room);
  const Rect frame{margin.x, margin.y, drawing.size.width, drawing.size.height};
  move_drawing(drawing, margin);
  drawing.size = {frame.right() + border, frame.bottom() + strip};
  drawing.marks.emplace_back(doc::Shape{.path = doc::Path::rectangle(frame.inset(0.7_pt - border)),
                                        .stroke = doc::Stroke{sketch.colours.ink, 1.4_pt}});
  if (sketch.measured) add_edge_distances(sketch, frame, drawing);
  if (references_in_margin && !sketch.measured) add_references(map, frame, drawing);
  if (strip == scale_strip) add_scale_bar(sketch, unit, frame, drawing);
  return drawing;
}

doc::Drawing draw_sheet(const Sketch& sketch, Length unit) {
  const game::Surface& map = sketch.map;
  const double detail = std::clamp(unit * map.width / 250_mm, 1.0, 6.0);
  return draw_ground(sketch, {0, 0, map.width, map.height}, unit, detail, has_references(map));
}

game::MapBox box_in_use(const Sketch& sketch) {
  const game::Surface& map = sketch.map;
  const game::MapBox ground = map.ground();
  game::MapBox box = ground;
  for (const Sketch::Feature& feature : sketch.features) {
    if (!map.grid.is_field || game::is_terrain(feature.motif) || feature.points.empty()) continue;
    const game::MapBox own = game::box_around(feature.points);
    box = box.with(ground.touches(own)
                       ? own
                       : own.grown(feature.points.size() > 1 ? 0.1 * map.grid.size : map.grid.size));
  }
  return {std::max(box.west, 0.0), std::max(box.south, 0.0), std::min(box.east, map.width),
          std::min(box.north, map.height)};
}

std::string distance_text(const game::Surface& map, double distance) {
  // To the half inch or so: nobody sets out terrain more closely.
  const int parts = map.width >= 20 ? 2 : map.width >= 2 ? 20 : 1000;
  return typeset_number(Rational(std::lround(distance * parts)) / parts) +
         std::string(game::unit_sign(map.units));
}

}  // namespace muster::aids

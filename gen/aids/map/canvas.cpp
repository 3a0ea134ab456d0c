#include "aids/map/canvas.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/utf8.h"

namespace muster::aids {

Canvas::Canvas(const Sketch& drawn, Length unit, double detail, std::optional<Window> window)
    : sketch(drawn),
      window_(window.value_or(Window{{0, drawn.map.height}, drawn.map.width, drawn.map.height})),
      unit_(unit),
      detail_(detail) {
  drawing.size = {unit * window_.width, unit * window_.height};
  for (const Sketch::Feature& feature : sketch.features) {
    const Points points = places(feature);
    if (feature.motif == game::Motif::point || feature.motif == game::Motif::objective)
      markers_.push_back(points.front());
    if (!game::is_linear(feature.motif) || !game::is_terrain(feature.motif)) continue;
    const Points line = is_curved(feature.motif) ? smooth_points(points, false) : points;
    lines_.push_back({&feature, line, width_of_line(feature), bounds_of(line)});
  }
}

Points Canvas::places(const game::Feature& feature) const {
  Points points;
  for (const game::MapPoint point : feature.points) points.push_back(place(point));
  for (const game::Cell cell : feature.cells) points.push_back(place(sketch.map.centre_of(cell)));
  const std::vector<game::Cell>& cells = feature.cells;
  if (cells.size() < 2 || !game::is_linear(feature.motif) || !game::is_terrain(feature.motif)) return points;
  if (const auto start = way_off(cells[0], cells[1])) points.insert(points.begin(), *start);
  if (const auto end = way_off(cells.back(), cells[cells.size() - 2])) points.push_back(*end);
  return points;
}

// Beyond the frame, if a line that comes `from` one cell has reached the edge of the grid in the other.
std::optional<Point> Canvas::way_off(game::Cell cell, game::Cell from) const {
  const game::Grid& grid = sketch.map.grid;
  const Point at = place(sketch.map.centre_of(cell));
  const Rect beyond = frame().inset(-fine(10));
  if (cell.column != from.column && (cell.column == 0 || cell.column == grid.columns - 1))
    return Point{cell.column == 0 ? beyond.x : beyond.right(), at.y};
  if (cell.row != from.row && (cell.row == 0 || cell.row == grid.rows - 1))
    return Point{at.x, cell.row == 0 ? beyond.y : beyond.bottom()};
  return std::nullopt;
}

std::vector<Points> Canvas::outlines_of_cells(const game::Feature& feature) const {
  std::vector<Points> cells;
  for (const game::Cell cell : feature.cells) cells.push_back(corners(cell));
  return joined_outlines(cells);
}

Points Canvas::corners(game::Cell cell) const {
  Points points;
  for (const game::MapPoint corner : sketch.map.corners_of(cell)) points.push_back(place(corner));
  return points;
}

Length Canvas::width_of_line(const game::Feature& feature) const {
  if (feature.width) return unit_ * *feature.width;
  const game::Motif motif = feature.motif;
  const Length usual = fine(motif == game::Motif::river    ? 16
                            : motif == game::Motif::ravine ? 13
                            : motif == game::Motif::road   ? 7
                            : motif == game::Motif::wall   ? 2.6
                                                           : 4);
  // One that runs through cells must not hide them.
  return feature.cells.empty() ? usual : usual * std::min(1.0, unit_ * sketch.map.grid.size / fine(32));
}

void Canvas::paint(doc::Path path, std::optional<doc::Colour> fill, std::optional<doc::Stroke> stroke) {
  if (fill && !sketch.fills) fill = page::white;
  drawing.marks.emplace_back(doc::Shape{std::move(path), fill, std::move(stroke)});
}

doc::Stroke Canvas::pen(doc::Colour colour, double width, const std::vector<double>& dash) const {
  doc::Stroke stroke{colour, fine(width), {}, dash.empty()};
  for (const double length : dash) stroke.dash.push_back(fine(length));
  return stroke;
}

doc::Lettering Canvas::lettering(const doc::Text& text, Voice voice, doc::Colour colour) const {
  const bool order = voice == Voice::order;
  return {.text = order ? doc::bold(text) : text,
          .style = order ? "label" : "map_label",
          .size = detail_ == 1 ? Length() : fine(order ? 8 : 9.5),
          .colour = colour,
          .halo = page::white};
}

Size Canvas::rough_size(const doc::Text& text) const {
  return {fine(4.3) * static_cast<double>(count_characters(doc::plain_text(text))), fine(9)};
}

void Canvas::add_label(doc::Lettering lettering, std::vector<doc::Placement> places) {
  const Size size = rough_size(lettering.text);
  const auto is_clear = [&](const doc::Placement& place) {
    const double start = place.align == doc::Align::left ? 0 : place.align == doc::Align::right ? -1 : -0.5;
    const double down = place.vertical == doc::VerticalAlign::top      ? 0.5
                        : place.vertical == doc::VerticalAlign::bottom ? -0.5
                                                                       : 0;
    const doc::Transform turn = doc::Transform::turn(place.degrees);
    return std::ranges::none_of(std::array{0.1, 0.3, 0.5, 0.7, 0.9}, [&](double share) {
      return is_taken(place.at + turn.apply(Point{size.width * (start + share), size.height * down}),
                      size.height / 2);
    });
  };
  if (can_afford(0)) std::stable_partition(places.begin(), places.end(), is_clear);
  keep_label(std::move(lettering), std::move(places));
}

// What lies outside the window has no label.
void Canvas::keep_label(doc::Lettering lettering, std::vector<doc::Placement> places) {
  const auto is_outside = [&](const doc::Placement& place) {
    return !frame().contains({place.at.x, place.at.y});
  };
  const bool is_whole = window_.width == sketch.map.width && window_.height == sketch.map.height;
  if (!is_whole) std::erase_if(places, is_outside);
  if (places.empty()) return;
  lettering.place = places.front();
  drawing.labels.push_back({std::move(lettering), std::move(places)});
}

void Canvas::label_beside(doc::Lettering lettering, const Rect& thing) {
  using doc::Align;
  using doc::VerticalAlign;
  drawing.obstacles.push_back(thing);
  if (lettering.text.empty()) return;
  const Rect clear = thing.inset(-fine(2.5));
  const Point middle = thing.centre();
  add_label(std::move(lettering), {{{middle.x, clear.bottom()}, Align::centre, VerticalAlign::top},
                                   {{clear.right(), middle.y}, Align::left},
                                   {{clear.x, middle.y}, Align::right},
                                   {{middle.x, clear.y}, Align::centre, VerticalAlign::bottom},
                                   {{clear.right(), clear.y}, Align::left, VerticalAlign::bottom},
                                   {{clear.x, clear.y}, Align::right, VerticalAlign::bottom},
                                   {{clear.right(), clear.bottom()}, Align::left, VerticalAlign::top},
                                   {{clear.x, clear.bottom()}, Align::right, VerticalAlign::top}});
}

void Canvas::label_along(doc::Lettering lettering, const Points& line, Length offset) {
  if (lettering.text.empty()) return;
  const Length whole = length_of(line);
  const Length reach = std::min(fine(25), whole * 0.1);
  std::vector<doc::Placement> places;
  for (const double side : {-1, 1}) {
    for (const double share : {0.22, 0.8, 0.35, 0.65, 0.5, 0.12, 0.88}) {
      // Text is never upside down.
      const double degrees = std::remainder(degrees_along(station_at(line, whole * share - reach).at,
                                                          station_at(line, whole * share + reach).at),
                                            180);
      const Point at = station_at(line, whole * share).at +
                       doc::Transform::turn(degrees).apply(Point{0_pt, offset * side});
      places.push_back({.at = at, .degrees = degrees});
    }
  }
  keep_label(std::move(lettering), std::move(places));
}

void Canvas::label_within(doc::Lettering lettering, Point heart, const Rect& bounds, double degrees) {
  if (lettering.text.empty()) return;
  const Point step = doc::Transform::turn(degrees).apply(Point{0_pt, fine(14)});
  std::vector<doc::Placement> places;
  for (const double steps : {0, 1, -1, 2, -2})
    places.push_back({.at = heart + step * steps, .degrees = degrees});
  places.push_back({{heart.x, bounds.bottom() + fine(7)}});
  places.push_back({{heart.x, bounds.y - fine(7)}});
  add_label(std::move(lettering), std::move(places));
}

bool Canvas::is_taken(Point point, Length radius) const {
  work_ += lines_.size();
  const auto covers = [&](const Line& line) {
    const Length clear = radius + line.width / 2;
    if (!line.bounds.inset(-clear).contains({point.x, point.y})) return false;
    work_ += line.points.size();
    return comes_within(line.points, point, clear);
  };
  return std::ranges::any_of(lines_, covers) || has_marker_near(point, radius);
}

bool Canvas::meets_other_water(const Sketch::Feature& feature, Point point) const {
  return std::ranges::any_of(lines_, [&](const Line& line) {
    return line.feature != &feature && line.feature->motif <= game::Motif::river &&
           (work_ += line.points.size()) < most_work &&
           comes_within(line.points, point, line.width / 2 + fine(5));
  });
}

bool Canvas::has_marker_near(Point point, Length radius) const {
  work_ += markers_.size();
  return std::ranges::any_of(
      markers_, [&](Point marker) { return distance_between(marker, point) < radius + fine(7); });
}

std::optional<std::pair<Station, Length>> Canvas::line_near(Point point,
                                                            std::initializer_list<game::Motif> motifs) const {
  std::optional<std::pair<Station, Length>> nearest;
  Length least = fine(12);
  for (const Line& line : lines_) {
    if (std::ranges::count(motifs, line.feature->motif) == 0 || (work_ += line.points.size()) > most_work)
      continue;
    const Station station = nearest_on(line.points, point);
    const Length gap = distance_between(station.at, point) - line.width / 2;
    if (gap < least) least = gap, nearest = {station, line.width};
  }
  return nearest;
}

Points outline_of(const Canvas& canvas, const Sketch::Feature& feature) {
  if (game::is_linear(feature.motif))
    return is_curved(feature.motif) ? smooth_points(canvas.places(feature), false) : canvas.places(feature);
  if (!feature.cells.empty()) return std::ranges::max(canvas.outlines_of_cells(feature), {}, &Points::size);
  return game::is_area(feature.motif) ? area_outline(canvas, feature) : work_outline(canvas, feature);
}

Scatter scatter_for(const game::Feature& feature) {
  constexpr uint64_t multiplier = 1'000'003;
  uint64_t seed = 0;
  for (const game::MapPoint point : feature.points) {
    seed = (seed * multiplier + std::bit_cast<uint64_t>(point.x)) * multiplier +
           std::bit_cast<uint64_t>(point.y);
  }
  for (const game::Cell cell : feature.cells)
    seed = (seed * multiplier + cell.column) * multiplier + cell.row;
  return Scatter(seed);
}

bool is_curved(game::Motif motif) { return motif <= game::Motif::railway || motif == game::Motif::arrow; }

}  // namespace muster::aids

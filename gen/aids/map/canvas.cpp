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
      detail_(has_hexes() ? std::min(detail, std::max(cell_size() / 46_pt, 0.35)) : detail),
      lettering_(std::min(detail, std::max(detail_, 0.82))),
      lines_({{}, {}, unit * window_.width, unit * window_.height}),
      most_work_(40'000'000 + 5000 * static_cast<size_t>(drawn.map.grid.columns) * drawn.map.grid.rows) {
  drawing.size = {unit * window_.width, unit * window_.height};
  for (const Sketch::Feature& feature : sketch.features) {
    if (game::is_water(feature.motif)) water_.insert(feature.cells.begin(), feature.cells.end());
    for (size_t i = 1; feature.motif == game::Motif::road && i < feature.cells.size(); ++i)
      road_steps_.insert(game::Hexside::between(feature.cells[i - 1], feature.cells[i]));
  }
  for (const Sketch::Feature& feature : sketch.features) {
    if (feature.motif == game::Motif::point || feature.motif == game::Motif::objective)
      markers_.push_back(places(feature).front());
    if (game::is_linear(feature.motif) && game::is_terrain(feature.motif) && can_afford(0))
      work_ += lines_.add(feature, outline_of(*this, feature), width_of_line(feature));
  }
  std::sort(markers_.begin(), markers_.end(), [](Point a, Point b) { return a.x < b.x; });
}

std::pair<game::Cell, game::Cell> Canvas::cells_in_view(int spare) const {
  const game::MapPoint corner = window_.top_left;
  const game::Cell first = sketch.map.cell_at(corner),
                   last = sketch.map.cell_at({corner.x + window_.width, corner.y - window_.height});
  return {{first.column - spare, first.row - spare}, {last.column + spare, last.row + spare}};
}

Points Canvas::places(const game::Feature& feature) const {
  Points points;
  for (const game::MapPoint point : feature.points) points.push_back(place(point));
  for (const game::Cell cell : feature.cells) points.push_back(place(sketch.map.centre_of(cell)));
  if (!game::is_terrain(feature.motif)) return points;
  if (const auto& ends = feature.points; !feature.hexsides.empty() && ends.size() > feature.hexsides.size()) {
    run_on(feature, ends.back(), ends[ends.size() - 2], points);
    std::ranges::reverse(points);
    run_on(feature, ends[0], ends[1], points);
    std::ranges::reverse(points);
  }
  const std::vector<game::Cell>& cells = feature.cells;
  if (cells.size() < 2 || !game::is_linear(feature.motif)) return points;
  if (feature.motif == game::Motif::railway && has_hexes()) keep_off_roads(feature, points);
  if (const auto start = way_off(cells[0], cells[1])) points.insert(points.begin(), *start);
  if (const auto end = way_off(cells.back(), cells[cells.size() - 2])) points.push_back(*end);
  return points;
}

// A hexside points at the middle of a third hex. If that is off the grid, or a river's sea, the line goes on.
void Canvas::run_on(const game::Feature& feature, game::MapPoint end, game::MapPoint before,
                    Points& points) const {
  const auto ahead = [&](double lengths) {
    return game::MapPoint{end.x + (end.x - before.x) * lengths, end.y + (end.y - before.y) * lengths};
  };
  const game::Cell next = sketch.map.cell_at(ahead(0.5));
  const bool flows = feature.motif == game::Motif::river || feature.motif == game::Motif::stream;
  if (flows && water_.contains(next)) points.push_back(place(ahead(0.45)));
  if (sketch.map.grid.holds(next)) return;
  points.push_back(place(ahead(1)));
  points.push_back(place(ahead(5)));
}

// Where they share their hexes, they run side by side.
void Canvas::keep_off_roads(const game::Feature& railway, Points& points) const {
  const std::vector<game::Cell>& cells = railway.cells;
  const Points centres = points;
  for (size_t i = 0; i < cells.size(); ++i) {
    const size_t before = i > 0 ? i - 1 : i, after = std::min(i + 1, cells.size() - 1);
    if (road_steps_.contains(game::Hexside::between(cells[before], cells[i])) ||
        road_steps_.contains(game::Hexside::between(cells[i], cells[after])))
      points[i] =
          centres[i] + step_along(degrees_along(centres[before], centres[after]) + 90, cell_size() * 0.15);
  }
}

// Beyond the frame, if a line that comes `from` one cell has reached the edge of the grid in the other.
std::optional<Point> Canvas::way_off(game::Cell cell, game::Cell from) const {
  const game::Grid& grid = sketch.map.grid;
  const Point at = place(sketch.map.centre_of(cell));
  const Rect beyond = ground().inset(-fine(10));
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
  if (has_hexes() && (!feature.cells.empty() || !feature.hexsides.empty())) {
    return fine(motif == game::Motif::river    ? (feature.cells.empty() ? 7 : 11)
                : motif == game::Motif::ravine ? 9
                : motif == game::Motif::road   ? 3.4
                                               : 2.6);
  }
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
          .size = lettering_ == 1 ? Length() : em(order ? 8 : 9.5),
          .colour = colour,
          .halo = page::white};
}

Size Canvas::rough_size(const doc::Text& text) const {
  return {em(4.3) * static_cast<double>(count_characters(doc::plain_text(text))), em(9)};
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
  const Length reach = std::min(em(25), whole * 0.1);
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
  const Point step = doc::Transform::turn(degrees).apply(Point{0_pt, em(14)});
  std::vector<doc::Placement> places;
  for (const double steps : {0, 1, -1, 2, -2})
    places.push_back({.at = heart + step * steps, .degrees = degrees});
  places.push_back({{heart.x, bounds.bottom() + em(7)}});
  places.push_back({{heart.x, bounds.y - em(7)}});
  add_label(std::move(lettering), std::move(places));
}

bool Canvas::is_taken(Point point, Length radius) const {
  const auto covers = [&](const LineIndex::Stretch& line) {
    ++work_;
    return distance_between(foot_on(line.from, line.to, point), point) < radius + line.width / 2;
  };
  return lines_.any_near(point, radius, covers) || has_marker_near(point, radius);
}

bool Canvas::meets_other_water(const Sketch::Feature& feature, Point point) const {
  return work_ < most_work_ && lines_.any_near(point, fine(5), [&](const LineIndex::Stretch& line) {
    ++work_;
    return line.feature != &feature && line.feature->motif <= game::Motif::river &&
           distance_between(foot_on(line.from, line.to, point), point) < line.width / 2 + fine(5);
  });
}

bool Canvas::has_marker_near(Point point, Length radius) const {
  const Length reach = radius + fine(7);
  auto marker = std::ranges::lower_bound(markers_, point.x - reach, {}, &Point::x);
  for (; marker != markers_.end() && marker->x < point.x + reach; ++marker, ++work_) {
    if (distance_between(*marker, point) < reach) return true;
  }
  return false;
}

std::optional<std::pair<Station, Length>> Canvas::line_near(Point point,
                                                            std::initializer_list<game::Motif> motifs) const {
  std::optional<std::pair<Station, Length>> nearest;
  Length least = fine(12);
  lines_.any_near(point, least, [&](const LineIndex::Stretch& line) {
    const Point foot = foot_on(line.from, line.to, point);
    const Length gap = distance_between(foot, point) - line.width / 2;
    if (gap < least && line.from != line.to && std::ranges::count(motifs, line.feature->motif) > 0)
      least = gap, nearest = {{foot, degrees_along(line.from, line.to)}, line.width};
    return ++work_ > most_work_;
  });
  return nearest;
}

Points outline_of(const Canvas& canvas, const Sketch::Feature& feature) {
  const bool is_on_hexsides =
      !feature.hexsides.empty() && feature.points.size() > 1 && game::is_area(feature.motif);
  if (game::is_linear(feature.motif) || is_on_hexsides) {
    return is_curved(feature.motif) ? smooth_points(canvas.places(feature), false, canvas.has_hexes() ? 5 : 2)
                                    : canvas.places(feature);
  }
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

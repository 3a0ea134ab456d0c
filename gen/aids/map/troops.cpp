#include "aids/map/troops.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "aids/map/spreading.h"
#include "art/icons.h"

namespace muster::aids {
namespace {

using Troops = std::vector<const Sketch::Feature*>;

doc::Colour colour_of_troop(const Canvas& canvas, const Sketch::Feature& unit) {
  return unit.colour.value_or(canvas.ink());
}

// True to scale, but no larger than its cell allows, nor too small to see.
Length counter_size(const Canvas& canvas, const CounterFace& face) {
  const game::Surface& map = canvas.sketch.map;
  const Length own = std::max(face.drawing->size.width, face.drawing->size.height);
  const std::optional<Length> unit = game::table_length(map.units);
  const Length scaled = unit ? canvas.size(own / *unit, 0) : 0_pt;
  if (!canvas.has_hexes()) return std::max(scaled, canvas.em(22));
  const Length largest = canvas.cell_size() * (face.shape == PieceShape::hex ? 1.1 : 0.8);
  return unit ? std::clamp(scaled, canvas.cell_size() * 0.6, largest) : largest * 0.95;
}

Size usual_size(const Canvas& canvas, const Sketch::Feature& unit) {
  if (!unit.counter) return {canvas.em(19.5), canvas.em(13)};
  const Length across = counter_size(canvas, *unit.counter);
  return {across, across};
}

Rect box_about(Point centre, Size size) {
  return {centre.x - size.width / 2, centre.y - size.height / 2, size.width, size.height};
}

Rect draw_troop(Canvas& canvas, const Sketch::Feature& unit, const Rect& box) {
  canvas.units.push_back(box);
  if (!unit.counter) return draw_unit_symbol(canvas, unit, box);
  draw_counter(canvas, *unit.counter, box.centre(), box.width, unit.facing.value_or(0));
  return box;
}

void name_troops(Canvas& canvas, const doc::Text& words, const Sketch::Feature& unit, const Rect& whole) {
  canvas.label_beside(canvas.lettering(words, Canvas::Voice::order, colour_of_troop(canvas, unit)), whole);
}

// One that has a place of its own, or stands around another feature.
class LoneTroop {
 public:
  LoneTroop(Canvas& canvas, const Sketch::Feature& unit)
      : canvas_(canvas), unit_(unit), place_(canvas.places(unit).front()), size_(usual_size(canvas, unit)) {}

  void paint() {
    const Rect box = free_box();
    tether(box);
    name_troops(canvas_, unit_.words, unit_, draw_troop(canvas_, unit_, box));
  }

 private:
  Rect box_at(Point at) const {
    return box_about(kept_inside(canvas_, at, {size_.width * 0.7, size_.height * 0.75}), size_);
  }

  // One that was given its own place yields it only to another unit.
  bool is_free(const Rect& box) const {
    if (!unit_.place)
      return std::ranges::none_of(
          canvas_.units, [&](const Rect& other) { return other.overlaps(box.inset(canvas_.em(2))); });
    return std::ranges::none_of(canvas_.drawing.obstacles, [&](const Rect& other) {
      return other.inset(-canvas_.em(3)).overlaps(box) &&
             !(other.inset(canvas_.em(7)).contains(box) && std::ranges::count(canvas_.yards, other) > 0);
    });
  }

  // Units that share a place stand around it, far enough apart for their names, and out of the water.
  Rect free_box() {
    constexpr int rings = 4;
    constexpr std::array<Point, 8> ways = {{{1_pt, 0_pt},
                                            {-1_pt, 0_pt},
                                            {0_pt, 1_pt},
                                            {0_pt, -1_pt},
                                            {1_pt, 1_pt},
                                            {-1_pt, 1_pt},
                                            {1_pt, -1_pt},
                                            {-1_pt, -1_pt}}};
    const Rect wanted = box_at(place_);
    if (!canvas_.can_afford(canvas_.drawing.obstacles.size() * rings * ways.size()) || is_free(wanted))
      return wanted;
    for (int ring = 1; ring <= rings; ++ring) {
      std::vector<Rect> free;
      for (const Point way : ways) {
        const Rect box = box_at(place_ + way * canvas_.em((unit_.place ? 25.0 : 33.0) * ring).pt());
        if (is_free(box)) free.push_back(box);
      }
      if (free.empty()) continue;
      return std::ranges::min(
          free, {}, [&](const Rect& box) { return canvas_.is_taken(box.centre(), box.height / 2); });
    }
    return wanted;
  }

  // Ties a unit that had to stand aside to the place where it really is.
  void tether(const Rect& box) {
    const Point run = box.centre() - place_;
    if (box.contains({place_.x, place_.y})) return;
    double hidden = 0;  // the share of the run that lies within what stands there
    for (const Rect& host : canvas_.drawing.obstacles) {
      if (distance_between(host.centre(), place_) > canvas_.fine(5)) continue;
      hidden = std::max(hidden, 0.42 / std::max(std::abs(run.x / host.width), std::abs(run.y / host.height)));
    }
    if (hidden < 1)
      canvas_.stroke(doc::Path::line(place_ + run * hidden, box.centre()),
                     canvas_.pen(colour_of_troop(canvas_, unit_), 0.7));
  }

  Canvas& canvas_;
  const Sketch::Feature& unit_;
  Point place_;
  Size size_;
};

// Symbols stand one above another, so that each shows where there is room. One label names them all.
void draw_stack(Canvas& canvas, const Troops& stack, Point centre) {
  if (!canvas.frame().inset(-canvas.cell_size()).contains({centre.x, centre.y})) return;
  const Length cell = canvas.cell_size();
  const auto count = static_cast<double>(stack.size());
  Rect whole{centre.x, centre.y};
  doc::Text names;
  for (size_t i = 0; i < stack.size(); ++i) {
    const Sketch::Feature& unit = *stack[i];
    Size size = usual_size(canvas, unit);
    Point offset = offset_in_stack(i, stack.size(), size.width);
    if (!unit.counter) {
      const Length width = std::min(size.width, cell * (stack.size() > 1 ? 0.48 : 0.62));
      size = {width, width / 1.5};
      const Length step =
          std::min(size.height * 1.25, (cell * 0.86 - size.height) / std::max(count - 1, 1.0));
      offset = {0_pt, step * (static_cast<double>(i) - (count - 1) / 2)};
    }
    whole = page::united(whole, draw_troop(canvas, unit, box_about(centre + offset, size)));
    if (!unit.words.empty()) names += (names.empty() ? "" : "\n") + unit.words;
  }
  name_troops(canvas, names, *stack.back(), whole);
}

void draw_spread(Canvas& canvas, const Troops& troops, const Points& outline) {
  std::vector<doc::Text> names;
  Size size;
  for (const Sketch::Feature* unit : troops) {
    names.push_back(unit->words);
    const Size own = usual_size(canvas, *unit);
    size = {std::max(size.width, own.width), std::max(size.height, own.height)};
  }
  const Spread spread = spread_within(canvas, outline, size, std::move(names));
  std::vector<Rect> wholes;
  for (size_t i = 0; i < troops.size(); ++i) {
    const Size own = usual_size(canvas, *troops[i]);
    wholes.push_back(
        draw_troop(canvas, *troops[i],
                   box_about(spread.centres[i], {own.width * spread.scale, own.height * spread.scale})));
  }
  for (size_t i = 0; i < troops.size(); ++i) name_troops(canvas, spread.names[i], *troops[i], wholes[i]);
}

// Who stands where.
struct Postings {
  Troops alone;
  std::map<game::Cell, Troops> in_cells;
  std::map<const Sketch::Feature*, Troops> in_zones;
};

Postings postings_of(const Sketch& sketch) {
  std::map<std::string, const Sketch::Feature*> hosts;
  for (const Sketch::Feature& feature : sketch.features) {
    if (feature.motif == game::Motif::unit) continue;
    hosts.emplace(feature.id, &feature);
    hosts.emplace(feature.label.words(), &feature);
  }
  Postings postings;
  std::map<const Sketch::Feature*, size_t> dealt;
  const game::Surface& map = sketch.map;
  for (const Sketch::Feature& unit : sketch.features) {
    if (unit.motif != game::Motif::unit) continue;
    const auto found = unit.place ? hosts.find(unit.place.id) : hosts.end();
    const Sketch::Feature* host = found != hosts.end() ? found->second : nullptr;
    if (host != nullptr && map.grid.has_hexes() && game::is_area(host->motif) && !host->cells.empty()) {
      postings.in_cells[host->cells[dealt[host]++ % host->cells.size()]].push_back(&unit);
    } else if (host != nullptr && host->motif == game::Motif::zone) {
      postings.in_zones[host].push_back(&unit);
    } else if (!unit.cells.empty()) {
      postings.in_cells[unit.cells.front()].push_back(&unit);
    } else if (host != nullptr ? map.grid.has_hexes() && map.cell_named(host->place.id)
                               : map.cell_named(unit.place.id).has_value()) {
      postings.in_cells[map.cell_at(unit.points.front())].push_back(&unit);
    } else {
      postings.alone.push_back(&unit);
    }
  }
  return postings;
}

}  // namespace

Rect draw_unit_symbol(Canvas& canvas, const Sketch::Feature& unit, const Rect& box) {
  const doc::Colour colour = colour_of_troop(canvas, unit);
  Rect whole = box;
  if (unit.facing) {
    const Point way = step_along(*unit.facing - 90, 1_pt);
    const double to_edge = 1 / std::max(std::abs(way.x / box.width), std::abs(way.y / box.height)) / 2;
    const Point tip = box.centre() + way * (to_edge + canvas.fine(7).pt());
    canvas.stroke(doc::Path::line(box.centre(), tip - way * canvas.fine(3).pt()), canvas.pen(colour, 1.1));
    draw_pointer(canvas, {{0_pt, 0_pt}, {-4.5_pt, 2.8_pt}, {-4.5_pt, -2.8_pt}}, tip, *unit.facing - 90,
                 colour);
    whole = page::united(whole, Rect{tip.x, tip.y}.inset(-canvas.fine(1)));
  }
  // The first side has no outer frame, the second a whole line, and later ones dashes that grow longer.
  if (unit.side_number > 0) {
    const Rect outer = box.inset(-canvas.fine(1.3));
    const double dash = 1.5 * static_cast<double>(unit.side_number - 1);
    canvas.stroke(doc::Path::rectangle(outer),
                  dash == 0 ? canvas.pen(colour, 1) : canvas.pen(colour, 1, {dash, 1.5}));
    whole = page::united(whole, outer);
  }
  // A military symbol brings its own frame, and any other icon stands in a plain one.
  const bool is_framed = art::icon_aspect(unit.icon) > 1;
  if (!is_framed) canvas.drawing.marks.emplace_back(doc::Icon{"unit", box, colour, page::white});
  canvas.drawing.marks.emplace_back(
      doc::Icon{unit.icon, is_framed ? box : box.inset(canvas.fine(1.3)), colour, page::white, unit.span});
  return whole;
}

void draw_counter(Canvas& canvas, const CounterFace& face, Point centre, Length across, double degrees) {
  const Size size = face.drawing->size;
  const doc::Transform place = doc::Transform::move({size.width / -2, size.height / -2})
                                   .then(doc::Transform::scale(across / std::max(size.width, size.height)))
                                   .then(doc::Transform::turn(degrees))
                                   .then(doc::Transform::move(centre));
  const doc::Path edge = face.outline().transformed(place);
  canvas.solid(doc::Path(edge).move_by({across * 0.03, across * 0.03}),
               page::mix(canvas.ink(), page::white, 0.2));
  canvas.paint(edge, page::white);
  canvas.drawing.marks.emplace_back(
      doc::Layer{face.drawing->marks, place, face.outline(), {}, face.drawing->accent});
  canvas.stroke(edge, {canvas.ink(), std::min(across * 0.015, 0.5_pt)});
}

Point offset_in_stack(size_t index, size_t count, Length across) {
  const auto gaps = static_cast<double>(count - 1);
  const Length along =
      across * std::min(0.13, 0.24 / std::max(gaps, 1.0)) * (gaps / 2 - static_cast<double>(index));
  return {along, along};
}

void draw_troops(Canvas& canvas) {
  const Postings postings = postings_of(canvas.sketch);
  for (const auto& [cell, troops] : postings.in_cells) {
    const bool has_room = !canvas.has_hexes() && canvas.cell_size() > canvas.em(40);
    has_room&& troops.size() > 1
        ? draw_spread(canvas, troops, canvas.corners(cell))
        : draw_stack(canvas, troops, canvas.place(canvas.sketch.map.centre_of(cell)));
  }
  // Those that were given places of their own take them first.
  for (const Sketch::Feature* unit : postings.alone) {
    if (!unit->place) LoneTroop(canvas, *unit).paint();
  }
  for (const auto& [zone, troops] : postings.in_zones)
    draw_spread(canvas, troops, zone_outline(canvas, *zone));
  for (const Sketch::Feature* unit : postings.alone) {
    if (unit->place) LoneTroop(canvas, *unit).paint();
  }
}

}  // namespace muster::aids

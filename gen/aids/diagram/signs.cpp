// Bases, measures, radii, arcs, lines of sight and call-outs.
#include "aids/diagram/signs.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "aids/map/troops.h"

namespace muster::aids {
namespace {

using game::Sign;

constexpr Length callout_radius = 5.6_pt;

doc::Path arrow_head(Point tip, double degrees, Length length) {
  const Points shape = {{}, {-length, length * 0.38}, {-length * 0.8, 0_pt}, {-length, -length * 0.38}};
  return doc::Path::polygon(shape).transformed(doc::Transform::turn(degrees).then(doc::Transform::move(tip)));
}

doc::Path saltire(Point at, Length reach) {
  return doc::Path::line(at - Point{reach, reach}, at + Point{reach, reach})
      .append(doc::Path::line(at - Point{reach, -reach}, at + Point{reach, -reach}));
}

doc::Marks callout_disc(Point centre, int number, doc::Colour colour) {
  return {
      doc::Shape{doc::Path::circle(centre, callout_radius), colour, doc::Stroke{page::white, 0.6_pt}},
      doc::Lettering{
          doc::bold(std::to_string(number)), {centre}, "label", 8_pt, page::legible_on(colour, page::black)}};
}

class SignPainter {
 public:
  SignPainter(Canvas& canvas, const DiagramSketch& diagram) : canvas_(canvas), diagram_(diagram) {
    const Point origin = canvas.place({0, 0});
    const double scale = canvas.size(1.0, 0).pt();
    to_page_ = {.xx = scale, .yy = scale, .shift = origin};
  }

  void paint() {
    const auto each = [&](std::initializer_list<Sign> signs, void (SignPainter::*draw)(const PlottedSign&)) {
      for (const PlottedSign& sign : diagram_.signs) {
        if (std::ranges::count(signs, sign.sign) > 0) (this->*draw)(sign);
      }
    };
    each({Sign::radius, Sign::arc}, &SignPainter::reach);
    each({Sign::sight}, &SignPainter::sight);
    each({Sign::base, Sign::counter}, &SignPainter::piece);
    each({Sign::measure}, &SignPainter::measure);
    each({Sign::callout}, &SignPainter::callout);
  }

 private:
  Points on_page(Points points) const {
    for (Point& point : points) point = to_page_.apply(point);
    return points;
  }

  doc::Lettering words_of(const PlottedSign& sign) const {
    return canvas_.lettering(sign.words, Canvas::Voice::order, sign.colour);
  }

  // Labels and call-outs keep off a line.
  void guard(const Points& line) {
    for (const Station& station : stations_along(line, std::max(4_pt, length_of(line) / 150)))
      canvas_.drawing.obstacles.push_back(Rect{station.at.x, station.at.y}.inset(-0.6_pt));
  }

  // Beside the middle of a line, level if that is steep, so that it is read at a glance.
  void label_line(const PlottedSign& sign, const Points& line, std::initializer_list<double> shares) {
    if (sign.words.empty()) return;
    doc::Label label{words_of(sign)};
    for (const double share : shares) {
      const Station station = station_at(line, length_of(line) * share);
      const double degrees = std::remainder(station.degrees, 180);
      for (const double side : {-1, 1}) {
        label.alternatives.push_back(
            std::abs(degrees) > 55
                ? doc::Placement{station.at - Point{5_pt * side, 0_pt},
                                 side < 0 ? doc::Align::left : doc::Align::right}
                : doc::Placement{.at = station.at + step_along(degrees + 90, 6.6_pt * side),
                                 .degrees = degrees});
      }
    }
    label.lettering.place = label.alternatives.front();
    canvas_.drawing.labels.push_back(std::move(label));
  }

  // Its tint lets the ground show, by lying under everything but the paper.
  void reach(const PlottedSign& sign) {
    Points edge = on_page(reach_of(sign));
    const doc::Path path = doc::Path::polygon(edge);
    if (canvas_.sketch.fills && !canvas_.sketch.picture) {
      doc::Marks& marks = canvas_.drawing.marks;
      marks.insert(marks.begin() + ++tints_, doc::Shape{path, page::mix(canvas_.paper(), sign.colour, 0.1)});
    }
    canvas_.stroke(path, canvas_.pen(sign.colour, 0.9, {3.5, 2.2}));
    edge.push_back(edge.front());
    guard(edge);
    const Footprint centre = sign.stops.front().transformed(to_page_);
    const double degrees =
        sign.sign == Sign::arc ? sign.facing.value_or(0) - 90 - sign.angle / 2 : clear_way(sign);
    const Points spoke = {centre.edge_towards(degrees),
                          centre.grown(sign.radius * to_page_.xx).edge_towards(degrees)};
    if (sign.words.empty()) return;
    canvas_.stroke(doc::Path::line(spoke[0], spoke[1] - step_along(degrees, 3_pt)),
                   canvas_.pen(sign.colour, 0.7));
    canvas_.solid(arrow_head(spoke[1], degrees, 5_pt), sign.colour);
    guard(spoke);
    label_line(sign, spoke, {0.5, 0.7, 0.3});
  }

  // The direction from a radius's centre that passes farthest from the other signs.
  double clear_way(const PlottedSign& radius) {
    const Footprint& centre = radius.stops.front();
    const auto clearance = [&](double degrees) {
      const Point way = centre.grown(radius.radius * 0.65).edge_towards(degrees);
      Length least = radius.radius * 0.6;
      for (const PlottedSign& other : diagram_.signs) {
        if (other.sign != Sign::radius)
          least = std::min(least, distance_between(nearest_on(other.line(), way).at, way));
      }
      return std::ranges::count(spokes_, std::pair(centre.centre(), degrees)) > 0 ? 0_pt : least;
    };
    spokes_.emplace_back(
        centre.centre(),
        std::ranges::max(std::array{-35.0, -145.0, 35.0, 145.0, 0.0, 180.0, -90.0, 90.0}, {}, clearance));
    return spokes_.back().second;
  }

  // How far along it the line first meets something that it has to pass right through.
  std::optional<Length> blocked_after(const Points& line, const PlottedSign& sign) const {
    std::vector<Points> outlines, walls;
    for (const Footprint& screen : diagram_.screens)
      outlines.push_back(screen.transformed(to_page_).outline());
    for (const Sketch::Feature& feature : diagram_.blockers)
      (game::is_linear(feature.motif) ? walls : outlines).push_back(outline_of(canvas_, feature));
    std::erase_if(outlines, [&](const Points& outline) {
      return encloses(outline, to_page_.apply(sign.stops.front().centre())) ||
             encloses(outline, to_page_.apply(sign.stops.back().centre()));
    });
    constexpr int samples = 400;
    const Length step = length_of(line) / samples;
    for (int sample = 1; sample < samples && canvas_.can_afford(200 * (outlines.size() + walls.size()));
         ++sample) {
      const Point at = station_at(line, step * sample).at;
      if (std::ranges::any_of(outlines, [&](const Points& outline) { return encloses(outline, at); }) ||
          std::ranges::any_of(walls, [&](const Points& wall) { return comes_within(wall, at, step); }))
        return step * sample;
    }
    return std::nullopt;
  }

  void sight(const PlottedSign& sign) {
    const Points whole = on_page(sign.line()), line = {whole.front(), whole.back()};
    const std::optional<Length> blocked = blocked_after(line, sign);
    const double degrees = degrees_along(line[0], line[1]);
    const Point end = blocked ? station_at(line, *blocked).at : line[1];
    canvas_.stroke(doc::Path::line(line[0], end - step_along(degrees, blocked ? 0_pt : 4_pt)),
                   canvas_.pen(sign.colour, 1, {5, 1.6, 1, 1.6}));
    if (blocked) {
      canvas_.stroke(doc::Path::line(end, line[1]), canvas_.pen(sign.colour, 0.5, {0.8, 2.2}));
      canvas_.stroke(saltire(end, 3.2_pt), canvas_.pen(page::white, 3.6));
      canvas_.stroke(saltire(end, 3.2_pt), canvas_.pen(sign.colour, 1.7));
    } else {
      canvas_.solid(arrow_head(end, degrees, 6_pt), sign.colour);
    }
    guard(line);
    label_line(sign, {line[0], end}, {0.5, 0.7, 0.3});
  }

  void measure(const PlottedSign& sign) {
    const Points line = on_page(sign.line());
    Points shaft = sign.is_arrow && line.size() > 2 ? smooth_points(line, false) : line;
    const Length whole = length_of(shaft), head = std::min(sign.is_arrow ? 8_pt : 5.5_pt, whole * 0.42);
    const Station last = station_at(shaft, whole - head * 0.6), first = station_at(shaft, head * 0.6);
    guard(shaft);
    label_line(sign, shaft, {0.5, 0.35, 0.65, 0.2, 0.8});
    canvas_.solid(arrow_head(line.back(), degrees_along(last.at, line.back()), head), sign.colour);
    if (!sign.is_arrow) canvas_.solid(arrow_head(line.front(), first.degrees + 180, head), sign.colour);
    while (shaft.size() > 2 && distance_between(shaft[shaft.size() - 2], line.back()) < head)
      shaft.pop_back();
    shaft.back() = last.at;
    if (!sign.is_arrow) shaft.front() = first.at;
    canvas_.stroke(doc::Path::polyline(shaft), canvas_.pen(sign.colour, sign.is_arrow ? 1.7 : 0.7));
  }

  void figure(const PlottedSign& sign, const Rect& box, const doc::Transform& turn, bool is_lost) {
    const Length across = std::min(box.width, box.height), line = std::min(across * 0.13, 1.5_pt);
    const Rect edge = box.inset(line / 2 + (sign.figures > 1 ? across * 0.04 : 0_pt));
    const doc::Path path =
        (sign.round ? doc::Path::ellipse(edge) : doc::Path::rectangle(edge, across * 0.08)).transformed(turn);
    const bool is_pale = sign.faded || is_lost, is_solid = sign.side_number % 2 == 0 && !is_pale;
    const doc::Colour ink = is_solid ? page::legible_on(sign.colour, canvas_.ink()) : sign.colour;
    canvas_.drawing.marks.emplace_back(doc::Shape{
        path, is_solid ? sign.colour : page::white,
        is_pale ? doc::Stroke{sign.colour, 0.6_pt, {1.6_pt, 1.2_pt}} : doc::Stroke{sign.colour, line}});
    const Point centre = turn.apply(box.centre());
    if (is_lost) return canvas_.stroke(saltire(centre, across * 0.26), {canvas_.ink(), line, {}, true});
    if (!sign.icon || across < 8_pt) return;
    canvas_.drawing.marks.emplace_back(doc::Icon{sign.icon.id,
                                                 Rect{centre.x, centre.y}.inset(-across * 0.33),
                                                 sign.faded ? page::mix(ink, page::white, 0.5) : ink,
                                                 {},
                                                 sign.icon.span});
  }

  // Rank by rank from the front, with a short last rank in the middle.
  void figures(const PlottedSign& sign, Point centre) {
    const Size each{canvas_.size(sign.width, 0), canvas_.size(sign.depth, 0)};
    const int files = (sign.figures + sign.ranks - 1) / sign.ranks;
    const doc::Transform turn =
        doc::Transform::turn(sign.facing.value_or(0)).then(doc::Transform::move(centre));
    for (int n = 0; n < sign.figures; ++n) {
      const int rank = n / files, in_rank = std::min(files, sign.figures - rank * files);
      figure(sign,
             {each.width * (n % files - in_rank / 2.0), each.height * (rank - sign.ranks / 2.0), each.width,
              each.height},
             turn, n >= sign.figures - sign.lost);
    }
    if (!sign.facing || sign.faded) return;
    const Length front = each.height * sign.ranks / 2, nose = std::clamp(each.width * 0.22, 2_pt, 3.6_pt);
    canvas_.solid(
        doc::Path::polygon(Points{{0_pt, -front - nose}, {nose, -front + 0.4_pt}, {-nose, -front + 0.4_pt}})
            .transformed(turn),
        sign.colour);
  }

  // Counters that share a place are stacked, with the last on top.
  Point offset_of(const PlottedSign& sign) const {
    size_t index = 0, count = 0;
    for (const PlottedSign& other : diagram_.signs) {
      if (other.sign != Sign::counter || other.faded || other.footprint.centre() != sign.footprint.centre())
        continue;
      if (&other == &sign) index = count;
      ++count;
    }
    return sign.sign == Sign::counter && !sign.faded
               ? offset_in_stack(index, count, canvas_.size(sign.width, 0))
               : Point();
  }

  void piece(const PlottedSign& sign) {
    const Footprint cover = sign.footprint.transformed(to_page_.then(doc::Transform::move(offset_of(sign))));
    sign.face && !sign.faded ? draw_counter(canvas_, *sign.face, cover.centre(), canvas_.size(sign.width, 0),
                                            sign.facing.value_or(0))
                             : figures(sign, cover.centre());
    canvas_.label_beside(words_of(sign), cover.bounds().inset(sign.facing ? -1.5_pt : 0_pt));
  }

  // A call-out stands at a plain place, and beside anything else, wherever there is most room.
  Point callout_place(const Footprint& target) const {
    const auto crowding = [&](Point at) {
      const Rect box = Rect{at.x, at.y}.inset(-callout_radius - 1_pt);
      return std::ranges::count_if(canvas_.drawing.obstacles,
                                   [&](const Rect& other) { return other.overlaps(box); }) +
             (canvas_.frame().contains(box) ? 0 : 100);
    };
    Points places;
    if (target.bounds().width == 0_pt) places.push_back(target.centre());
    for (const Length gap : {6_pt, 14_pt}) {
      for (const double degrees : {-125, -55, -90, 180, 0, 125, 55, 90})
        places.push_back(target.grown(callout_radius + gap).edge_towards(degrees));
    }
    return std::ranges::min(places, {}, crowding);
  }

  void callout(const PlottedSign& sign) {
    const Footprint target = sign.stops.front().transformed(to_page_);
    const Point at = callout_place(target);
    canvas_.stroke(doc::Path::line(at, span_between({{at}}, target).second), canvas_.pen(sign.colour, 0.6));
    std::ranges::move(callout_disc(at, sign.number, sign.colour), std::back_inserter(canvas_.drawing.marks));
    canvas_.label_beside(words_of(sign), Rect{at.x, at.y}.inset(-callout_radius));
  }

  Canvas& canvas_;
  const DiagramSketch& diagram_;
  doc::Transform to_page_;
  long tints_ = 0;
  std::vector<std::pair<Point, double>> spokes_;  // of the radii so far
};

// The middle of a window of this size, moved until the window shows only ground, if it can.
game::MapPoint kept_on(const game::MapBox& ground, game::MapPoint middle, double across, double down) {
  if (across < ground.width())
    middle.x = std::clamp(middle.x, ground.west + across / 2, ground.east - across / 2);
  if (down < ground.height())
    middle.y = std::clamp(middle.y, ground.south + down / 2, ground.north - down / 2);
  return middle;
}

}  // namespace

Points reach_of(const PlottedSign& sign) {
  const Footprint edge = sign.stops.front().grown(sign.radius);
  if (sign.sign == Sign::radius) return edge.outline();
  const int steps = static_cast<int>(std::ceil(sign.angle / 3));
  Points points = {edge.centre()};
  for (int step = 0; step <= steps; ++step)
    points.push_back(
        edge.edge_towards(sign.facing.value_or(0) - 90 + sign.angle * (1.0 * step / steps - 0.5)));
  return points;
}

doc::Drawing draw_diagram(const DiagramSketch& diagram, Size room) {
  constexpr Length widest_base = 24_pt, widest_hex = 50_pt;
  const game::Surface& map = diagram.ground.map;
  const Length strip = diagram.has_scale ? scale_strip : 0_pt;
  const Size margin = diagram.is_fitted ? Size{20_pt, 17_pt} : Size();
  const Length width = room.width * diagram.breadth.share,
               tallest = std::min(room.height - strip,
                                  diagram.is_fitted ? std::min(width * 0.85, 250_pt) : room.height);
  const Rect& bounds = diagram.bounds;
  const double least = diagram.is_fitted ? diagram.base : 0;
  Length unit = std::min(std::max(width - margin.width * 2, 20_pt) / std::max(bounds.width.pt(), least),
                         std::max(tallest - margin.height * 2, 20_pt) / std::max(bounds.height.pt(), least));
  if (diagram.is_fitted)
    unit = std::min(unit, map.grid.has_hexes() ? widest_hex / map.grid.size : widest_base / diagram.base);
  if (map.grid.has_hexes()) unit = std::min(unit, widest_hex * 1.3 / map.grid.size);
  const double across = diagram.is_fitted ? width / unit : bounds.width.pt(),
               down = bounds.height.pt() + margin.height * 2 / unit;
  game::MapPoint middle = map_point_of(bounds.centre());
  if (map.grid.has_hexes() && diagram.is_fitted) middle = kept_on(map.ground(), middle, across, down);
  Canvas canvas(diagram.ground, unit, 0.92,
                Canvas::Window{{middle.x - across / 2, middle.y + down / 2}, across, down});
  draw_features(canvas, diagram.ground.map.grid.references);
  SignPainter(canvas, diagram).paint();
  if (diagram.has_north) draw_north(canvas);
  doc::Drawing drawing = framed(canvas, doc::Stroke{diagram.ground.colours.rule, 0.6_pt});
  if (diagram.has_scale) add_scale_bar(diagram.ground, unit, canvas.frame(), drawing);
  drawing.size.height += strip;
  return drawing;
}

}  // namespace muster::aids

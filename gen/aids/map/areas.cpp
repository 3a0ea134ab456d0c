// Hills, woods, scrub and the other kinds of ground.
#include <algorithm>
#include <cmath>

#include "aids/map/ground.h"

namespace muster::aids {
namespace {

using game::Motif;

// One point is the middle of a blob, and two are its ends. More are its outline.
Points rough_outline(const Canvas& canvas, const Sketch::Feature& feature) {
  constexpr int corners = 10;
  Points points = canvas.places(feature);
  if (points.size() > 2) return points;
  const bool stretched = points.size() == 2;
  const Length across = stretched ? distance_between(points[0], points[1]) : canvas.size(feature.width, 60);
  const Length deep = stretched       ? canvas.size(feature.width, 36)
                      : feature.depth ? canvas.size(feature.depth, 0)
                                      : across * 0.75;
  const double degrees = stretched ? degrees_along(points[0], points[1]) : feature.facing.value_or(0);
  const doc::Transform to_map =
      doc::Transform::turn(degrees).then(doc::Transform::move((points.front() + points.back()) * 0.5));
  if (feature.motif == Motif::field) {
    points = {
        {-across / 2, -deep / 2}, {across / 2, -deep / 2}, {across / 2, deep / 2}, {-across / 2, deep / 2}};
  } else {
    Scatter scatter = scatter_for(feature);
    points.clear();
    for (int i = 0; i < corners; ++i) {
      const Point round = doc::Transform::turn(360.0 * i / corners).apply(Point{0.5_pt, 0_pt}) *
                          (0.96 + 0.07 * scatter.next());
      points.push_back({across * round.x.pt(), deep * round.y.pt()});
    }
  }
  for (Point& point : points) point = to_map.apply(point);
  return points;
}

class AreaPainter {
 public:
  AreaPainter(Canvas& canvas, const Sketch::Feature& feature)
      : canvas_(canvas), feature_(feature), ground_(ground_of(feature)), scatter_(scatter_for(feature)) {}

  void paint() {
    const Motif motif = feature_.motif;
    const doc::Path edge = trace();
    const bool is_slope = motif == Motif::hill || motif == Motif::ridge;
    const bool soft = ground_.spacing > 0 && motif != Motif::woods;
    // The grid is drawn over the edge of cells, which must still show.
    const double weight = !feature_.cells.empty() ? 1.5 : is_slope ? 0.35 : 0.6;
    if (motif == Motif::woods && feature_.cells.empty())
      canvas_.solid(doc::Path(edge).move_by(step_along(shadow_degrees, canvas_.fine(1.3))), ground_.line);
    // Cover on a hillside lets the contours show through.
    canvas_.paint(edge, canvas_.sketch.fills || !soft ? std::optional(ground_.wash) : std::nullopt,
                  soft ? canvas_.pen(ground_.line, weight, {0.9, 1.6}) : canvas_.pen(ground_.line, weight));
    add_name();
    if (motif == Motif::field || (game::is_water(motif) && !canvas_.sketch.fills)) {
      draw_furrows(canvas_, edge,
                   motif == Motif::field ? degrees_along(edge.points()[0], edge.points()[1]) : 0,
                   ground_.line);
    }
    for (const Points& outline : outlines_) {
      if (is_slope) add_relief(outline, edge);
      if (game::is_water(motif)) canvas_.lakes.push_back(outline), add_ripples(outline);
      if (ground_.spacing > 0) add_symbols(outline);
    }
  }

 private:
  // Finds the outlines and holes, and gives the path around them.
  doc::Path trace() {
    if (feature_.cells.empty()) {
      const Points& outline = outlines_.emplace_back(area_outline(canvas_, feature_));
      return feature_.motif == Motif::field   ? doc::Path::polygon(outline)
             : feature_.motif == Motif::woods ? scalloped(outline, canvas_.fine(7), scatter_)
                                              : smooth_path(outline, true);
    }
    doc::Path edge;
    const bool cells_run_clockwise = runs_clockwise(canvas_.corners({}));
    for (Points& outline : canvas_.outlines_of_cells(feature_)) {
      edge.append(doc::Path::polygon(outline));
      (runs_clockwise(outline) == cells_run_clockwise ? outlines_ : holes_).push_back(std::move(outline));
    }
    return edge;
  }

  void add_name() {
    if (feature_.words.empty() || outlines_.empty()) return;
    doc::Lettering lettering =
        canvas_.lettering(feature_.words, Canvas::Voice::place, page::mix(ground_.line, canvas_.ink(), 0.65));
    lettering.letter_spacing = 0.06;
    // Of an area that runs off the map, only what shows counts.
    const Rect frame = canvas_.frame();
    Points shown = std::ranges::max(outlines_, {}, &Points::size);
    for (Point& point : shown)
      point = {std::clamp(point.x, 0_pt, frame.width), std::clamp(point.y, 0_pt, frame.height)};
    const Points ends = canvas_.places(feature_);
    const double degrees =
        feature_.points.size() == 2 ? std::remainder(degrees_along(ends[0], ends[1]), 180) : 0;
    const Rect bounds = bounds_of(shown);
    // A village has no room to spare among its houses.
    Point heart = game::is_settlement(feature_.motif)
                      ? Point{bounds.centre().x, bounds.bottom() + canvas_.fine(6)}
                      : heart_of(shown).first;
    if (std::ranges::any_of(holes_, [&](const Points& hole) { return encloses(hole, heart); }))
      heart = ends.front();
    if (bounds.width > 0_pt && bounds.height > 0_pt)
      canvas_.label_within(std::move(lettering), heart, bounds, degrees);
  }

  void add_relief(const Points& outline, const doc::Path& edge) {
    doc::Marks relief = relief_of(canvas_, feature_, ground_, outline);
    if (!holes_.empty()) relief = {doc::Layer{.marks = std::move(relief), .clip = edge}};
    std::ranges::move(relief, std::back_inserter(canvas_.drawing.marks));
  }

  // Fine lines follow the shore, as an engraver shows water.
  void add_ripples(const Points& outline) {
    if (!holes_.empty() || !canvas_.can_afford(40'000)) return;
    for (const double depth : {2.2, 5.2}) {
      const Points ripple = inset_outline(outline, canvas_.fine(depth));
      if (!ripple.empty())
        canvas_.stroke(smooth_path(ripple, true),
                       canvas_.pen(page::mix(ground_.line, ground_.wash, depth / 8), 0.3, {30 / depth, 2}));
    }
  }

  bool has_room(const Points& ring, Point point, Length radius) const {
    const auto is_near = [&](const Points& line, Length reach) { return comes_within(line, point, reach); };
    const auto falls_in = [&](const Points& hole) {
      return !canvas_.can_afford(hole.size()) || encloses(hole, point) || is_near(hole, radius);
    };
    return encloses(ring, point) && !is_near(ring, radius * 0.8) && std::ranges::none_of(holes_, falls_in) &&
           !canvas_.is_taken(point, radius);
  }

  // On a jittered lattice, from the top down, so that they look strewn and never touch.
  void add_symbols(Points ring) {
    constexpr size_t symbol_work = 1000;
    ring.push_back(ring.front());
    const Rect box = bounds_of(ring), frame = canvas_.frame();
    const Length gap = std::clamp(std::min(box.width, box.height) / 3.2, canvas_.fine(ground_.spacing * 0.55),
                                  canvas_.fine(ground_.spacing));
    const auto steps = [&](Length from, Length to, Length step) {
      return std::pair(std::lround(std::floor(from / step)), std::lround(std::ceil(to / step)));
    };
    const Point middle = box.centre();
    const auto [first_row, last_row] = steps(std::max(box.y, frame.y) - middle.y,
                                             std::min(box.bottom(), frame.bottom()) - middle.y, gap * 0.86);
    const auto [first, last] =
        steps(std::max(box.x, frame.x) - middle.x, std::min(box.right(), frame.right()) - middle.x, gap);
    Symbols symbols(canvas_, feature_, ground_);
    for (long row = first_row; row <= last_row; ++row) {
      for (long column = first; column <= last && canvas_.can_afford(symbol_work + ring.size()); ++column) {
        const Point at = middle + Point{gap * (column + (row % 2 == 0 ? 0 : 0.5) + 0.2 * scatter_.next()),
                                        gap * (0.86 * row + 0.17 * scatter_.next())};
        const Length radius = gap * symbols.radius() * (1 + 0.2 * scatter_.next());
        if (has_room(ring, at, radius)) symbols.add(at, radius, scatter_);
        scatter_.next();
      }
    }
    canvas_.drawing.marks.emplace_back(
        doc::Layer{.marks = std::move(symbols).finish(), .gives_way = gap * 0.3});
  }

  Canvas& canvas_;
  const Sketch::Feature& feature_;
  Ground ground_;
  Scatter scatter_;
  std::vector<Points> outlines_, holes_;
};

}  // namespace

Ground ground_of(const Sketch::Feature& feature) {
  Ground ground;
  switch (feature.motif) {
    case Motif::field: ground = {page::rgb(0xF4EBC4), page::rgb(0xB09A55)}; break;
    case Motif::marsh: ground = {page::rgb(0xE2EEEA), page::rgb(0x4F8791), 13}; break;
    case Motif::sea:
    case Motif::lake: ground = {page::rgb(0xC6DEEC), page::rgb(0x3F7397)}; break;
    case Motif::scrub: ground = {page::rgb(0xE4EAD0), page::rgb(0x657F42), 13}; break;
    case Motif::woods: ground = {page::rgb(0xB7CF9C), page::rgb(0x3F6335), 10}; break;
    case Motif::rocks: ground = {page::rgb(0xF0EDE4), page::rgb(0x5E5A54), 10.5}; break;
    case Motif::village: ground = {page::rgb(0xEFE6D8), page::rgb(0x4A423B), 15}; break;
    case Motif::town: ground = {page::rgb(0xE6DCCF), page::rgb(0x3E3935), 9}; break;
    case Motif::clear: ground = {page::rgb(0xFAF5E4), page::rgb(0xFAF5E4)}; break;
    case Motif::mountains: ground = {page::rgb(0xE3D7C3), page::rgb(0x64503A), 21}; break;
    case Motif::ridge: ground = {page::rgb(0xEBDABB), page::rgb(0x8F6636)}; break;
    default: ground = {page::rgb(0xF2E7C8), page::rgb(0xA07A40)};
  }
  if (feature.colour)
    ground = {page::mix(page::white, *feature.colour, 0.25), page::mix(*feature.colour, page::black, 0.2),
              ground.spacing};
  if (feature.motif == Motif::clear) ground.wash = ground.line = feature.colour.value_or(ground.wash);
  if (!feature.icon.empty()) ground.spacing = 18;
  return ground;
}

void draw_furrows(Canvas& canvas, const doc::Path& edge, double degrees, doc::Colour colour) {
  const Rect box = edge.bounds();
  const Length reach = distance_between(box.origin(), box.centre());
  doc::Path furrows;
  for (const Station& station : stations_along(
           {box.centre() - Point{0_pt, reach}, box.centre() + Point{0_pt, reach}}, canvas.fine(4.5))) {
    if (canvas.can_afford(100))
      furrows.move_to(station.at - Point{reach, 0_pt}).line_to(station.at + Point{reach, 0_pt});
  }
  canvas.drawing.marks.emplace_back(doc::Layer{
      .marks = {doc::Shape{.path = furrows.transformed(doc::Transform::turn(degrees, box.centre())),
                           .stroke = canvas.pen(colour, 0.35, {5, 1.5})}},
      .clip = edge});
}

Points area_outline(const Canvas& canvas, const Sketch::Feature& feature) {
  Points rough = rough_outline(canvas, feature);
  if (feature.motif == Motif::field) return rough;
  // An outline that the author has traced is left nearer to what it was.
  return roughened(smooth_points(rough, true), feature.points.size() > 2 ? 0.07 : 0.13, scatter_for(feature));
}

void draw_area(Canvas& canvas, const Sketch::Feature& feature) {
  if (!feature.hexsides.empty() && feature.points.size() > 1) return draw_hexside_area(canvas, feature);
  if (canvas.has_hexes() && !feature.cells.empty()) return draw_hex_area(canvas, feature);
  AreaPainter(canvas, feature).paint();
}

}  // namespace muster::aids
